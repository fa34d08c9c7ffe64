package dev.seckill.loadtest.baseline.shop;

import static dev.seckill.loadtest.baseline.Answer.ACCEPTED;
import static dev.seckill.loadtest.baseline.Answer.SOLD_OUT;
import static dev.seckill.loadtest.baseline.Answer.UNAVAILABLE;

import dev.seckill.loadtest.baseline.Answer;
import java.sql.SQLException;

/**
 * The techniques that keep the stock in a MySQL row. Each refuses after a plain read once the sale is sold out, and
 * inserts the order before it updates the row, so that the row is locked as briefly as possible.
 */
record MysqlStrategies(ShopDatabase database) {
    private interface Deduction {
        Answer apply(Sql sql, String saleId, Sql.Stock seen) throws SQLException;
    }

    SellingStrategy guardedUpdate() {
        return strategy((sql, saleId, seen) -> sql.takeUnitIfAny(saleId) ? ACCEPTED : SOLD_OUT);
    }

    SellingStrategy selectForUpdate() {
        return strategy((sql, saleId, seen) -> write(sql, saleId, sql.lockStock(saleId)));
    }

    SellingStrategy readThenWrite() {
        return strategy(MysqlStrategies::write);
    }

    SellingStrategy versionCheck() {
        SellingStrategy once = strategy((sql, saleId, seen) -> {
            String update = "UPDATE sales SET units_left = ?, version = version + 1 WHERE id = ? AND version = ?";
            return sql.update(update, seen.left() - 1, saleId, seen.version()) == 1 ? ACCEPTED : UNAVAILABLE;
        });
        BoundedRetry retry = new BoundedRetry();
        return purchase -> retry.enter(() -> once.sell(purchase));
    }

    private SellingStrategy strategy(Deduction deduction) {
        return purchase -> database.use(sql -> {
            Sql.Stock seen = sql.stock(purchase.saleId());
            if (seen.left() == 0) {
                return SOLD_OUT;
            }
            return sql.inTransaction(transaction -> {
                transaction.insertOrder(purchase);
                return deduction.apply(transaction, purchase.saleId(), seen);
            });
        });
    }

    private static Answer write(Sql sql, String saleId, Sql.Stock stock) throws SQLException {
        if (stock.left() == 0) {
            return SOLD_OUT;
        }
        sql.update("UPDATE sales SET units_left = ? WHERE id = ?", stock.left() - 1, saleId);
        return ACCEPTED;
    }
}
