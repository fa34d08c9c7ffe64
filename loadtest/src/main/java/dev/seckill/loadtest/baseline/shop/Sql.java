package dev.seckill.loadtest.baseline.shop;

import dev.seckill.loadtest.baseline.Answer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** Runs the shop's statements on one pooled connection. It uses plain JDBC so that the baselines pay no overhead. */
record Sql(Connection connection) {
    record Stock(int left, long version) {}

    record Order(String saleId, String status, long amount, String currency) {}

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

    Optional<Order> lockOrder(String orderId) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(
                "SELECT sale_id, status, amount, currency FROM orders WHERE id = ? FOR UPDATE")) {
            statement.setString(1, orderId);
            try (ResultSet row = statement.executeQuery()) {
                return row.next()
                        ? Optional.of(new Order(row.getString(1), row.getString(2), row.getLong(3), row.getString(4)))
                        : Optional.empty();
            }
        }
    }

    /** Commits only if the work succeeds. */
    Answer inTransaction(ShopDatabase.Work<Answer> work) throws SQLException {
        String ending = "ROLLBACK";
        update("START TRANSACTION");
        try {
            Answer answer = work.run(this);
            if (answer == Answer.ACCEPTED || answer == Answer.PAID) {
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
