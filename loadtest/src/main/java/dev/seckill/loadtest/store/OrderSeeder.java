package dev.seckill.loadtest.store;

/** Writes a large sale's orders straight into the ledger, which takes seconds where claiming them would take minutes. */
public final class OrderSeeder {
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

    private OrderSeeder() {}

    /** Writes paid orders of one free unit each into a sale that has no orders yet. */
    public static void write(Databases databases, StoredSale sale, int orders) {
        for (int before = 0; before < orders; before += PER_STATEMENT) {
            int start = before;
            databases.inShardOf(sale, mysql -> write(mysql, sale, start, orders));
        }
    }

    private static int write(MysqlConnection mysql, StoredSale sale, int before, int last) {
        String idPrefix = "000000000%02d%x%s".formatted(sale.database(), sale.table(), sale.id());
        int written = before
                + mysql.sql(WRITE.replace("{orders}", sale.ordersTable()))
                        .params(idPrefix, sale.id(), before, last)
                        .update();
        return mysql.sql("UPDATE ledger_sales SET allocated = ?, last_position = ? WHERE id = ?")
                .params(written, written, sale.id())
                .update();
    }
}
