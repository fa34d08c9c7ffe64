package dev.seckill.loadtest.baseline.shop;

import dev.seckill.loadtest.baseline.Answer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The statements of one borrowed connection. */
record Sql(Connection connection) {
    record Stock(int left, long version) {}

    Stock stock(String saleId) throws SQLException {
        return readStock("SELECT units_left, version FROM sales WHERE id = ?", saleId);
    }

    Stock lockStock(String saleId) throws SQLException {
        return readStock("SELECT units_left, version FROM sales WHERE id = ? FOR UPDATE", saleId);
    }

    boolean takeUnitIfAny(String saleId) throws SQLException {
        return update("UPDATE sales SET units_left = units_left - 1 WHERE id = ? AND units_left > 0", saleId) == 1;
    }

    void insertOrder(Purchase purchase) throws SQLException {
        String sql = """
                INSERT INTO orders VALUES
                  (?, ?, ?, 1, 19900, 'CNY', 'PENDING_PAYMENT', UTC_TIMESTAMP(3), UTC_TIMESTAMP(3) + INTERVAL 30 MINUTE)""";
        update(sql, purchase.orderId(), purchase.saleId(), purchase.buyerId());
    }

    /** Commits only if the work accepts the purchase. */
    Answer inTransaction(ShopDatabase.Work<Answer> work) throws SQLException {
        String ending = "ROLLBACK";
        update("START TRANSACTION");
        try {
            Answer answer = work.run(this);
            if (answer == Answer.ACCEPTED) {
                ending = "COMMIT";
            }
            return answer;
        } finally {
            update(ending);
        }
    }

    int update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.executeUpdate();
        }
    }

    private Stock readStock(String sql, String saleId) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, saleId);
            try (ResultSet row = statement.executeQuery()) {
                return row.next() ? new Stock(row.getInt(1), row.getLong(2)) : new Stock(0, 0);
            }
        }
    }
}
