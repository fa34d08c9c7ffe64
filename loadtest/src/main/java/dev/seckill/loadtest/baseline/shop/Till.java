package dev.seckill.loadtest.baseline.shop;

import dev.seckill.loadtest.baseline.Answer;
import java.sql.SQLException;

/** Sells by one technique. A second order of one buyer in one sale throws, by the table's unique key. */
interface Till {
    /** Called once the sale has its row in MySQL. */
    default void open(String saleId, int stock) {}

    Answer sell(Purchase purchase) throws SQLException, InterruptedException;

    default void close(String saleId) {}
}
