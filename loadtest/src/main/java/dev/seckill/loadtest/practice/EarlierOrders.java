package dev.seckill.loadtest.practice;

import dev.seckill.loadtest.audit.Databases;
import dev.seckill.loadtest.audit.Sale;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** Writes a large sale's orders straight into the ledger, which takes seconds where claiming them would take minutes. */
public final class EarlierOrders {
    /** The ids have the form of real ones: time, database, table, sale, and 12 more characters. */
    private static final String WRITE = """
            INSERT INTO {orders} (id, sale_id, buyer_id, quantity, amount, currency, status, live, position,
                created_at, paid_at)
            WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 999)
            SELECT CONCAT(?, LPAD(place, 12, '0')), ?, CONCAT('earlier-buyer-', LPAD(place, 7, '0')), 1, 0, 'CNY',
                'PAID', TRUE, place, UTC_TIMESTAMP(3), UTC_TIMESTAMP(3)
            FROM (SELECT ? + 1000 * thousands.n + ones.n + 1 AS place FROM numbers thousands, numbers ones
                WHERE thousands.n < 100) places
            WHERE place <= ? ORDER BY place""";

    private static final int PER_STATEMENT = 100_000;

    private EarlierOrders() {}

    /** Free orders of one unit each, into a sale that has none yet. */
    public static void write(Databases databases, Sale sale, int orders) {
        for (int before = 0; before < orders; before += PER_STATEMENT) {
            int start = before;
            databases.inShardOf(sale, sql -> write(sql, sale, start, orders));
        }
    }

    private static int write(Connection sql, Sale sale, int before, int last) throws SQLException {
        try (PreparedStatement orders = sql.prepareStatement(WRITE.replace("{orders}", sale.ordersTable()));
                PreparedStatement counters =
                        sql.prepareStatement("UPDATE ledger_sales SET allocated = ?, last_position = ? WHERE id = ?")) {
            orders.setString(1, "000000000%02d%x%s".formatted(sale.database(), sale.table(), sale.id()));
            orders.setString(2, sale.id());
            orders.setInt(3, before);
            orders.setInt(4, last);
            int written = before + orders.executeUpdate();
            counters.setInt(1, written);
            counters.setInt(2, written);
            counters.setString(3, sale.id());
            return counters.executeUpdate();
        }
    }
}
