package dev.seckill.loadtest.baseline.shop;

import static dev.seckill.loadtest.baseline.Answer.ACCEPTED;
import static dev.seckill.loadtest.baseline.Answer.SOLD_OUT;
import static dev.seckill.loadtest.baseline.Answer.UNAVAILABLE;

import dev.seckill.loadtest.baseline.Answer;
import java.sql.SQLException;

/**
 * Stock in a MySQL row. Each refuses from a plain read once it is sold out, and inserts the order before it touches
 * the row, so that the row is locked for as short a time as can be.
 */
record MysqlTills(ShopDatabase database) {
    private interface Deduction {
        Answer apply(Sql sql, String saleId, Sql.Stock seen) throws SQLException;
    }

    Till guardedUpdate() {
        return till((sql, saleId, seen) -> sql.takeUnitIfAny(saleId) ? ACCEPTED : SOLD_OUT);
    }

    Till selectForUpdate() {
        return till((sql, saleId, seen) -> write(sql, saleId, sql.lockStock(saleId)));
    }

    Till readThenWrite() {
        return till(MysqlTills::write);
    }

    Till versionCheck() {
        Till once = till((sql, saleId, seen) -> {
            String update = "UPDATE sales SET units_left = ?, version = version + 1 WHERE id = ? AND version = ?";
            return sql.update(update, seen.left() - 1, saleId, seen.version()) == 1 ? ACCEPTED : UNAVAILABLE;
        });
        Contest contest = new Contest();
        return purchase -> contest.enter(() -> once.sell(purchase));
    }

    private Till till(Deduction deduction) {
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
