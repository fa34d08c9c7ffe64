package dev.seckill.loadtest.baseline.shop;

import dev.seckill.loadtest.baseline.Answer;
import java.sql.SQLException;

/** Sells by one technique. A buyer's second order in a sale violates the table's unique key and throws. */
interface SellingStrategy {
    /** Called once the sale has its row in MySQL. */
    default void open(String saleId, int stock) {}

    Answer sell(Purchase purchase) throws SQLException, InterruptedException;

    default void close(String saleId) {}
}
