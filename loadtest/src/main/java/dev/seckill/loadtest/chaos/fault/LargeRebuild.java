package dev.seckill.loadtest.chaos.fault;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.audit.Audit;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.audit.Redis;
import dev.seckill.loadtest.audit.Sale;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/**
 * Times the rebuild of a sale with 100,000 orders, beside the sale that is selling. The orders are written straight into
 * the ledger, which takes seconds where claiming them would take a minute.
 */
public final class LargeRebuild {

    private static final int ORDERS = 100_000;
    private static final int UNITS_LEFT = 100;

    /** The ids have the form of real ones: time, database, table, sale, and 12 more characters. */
    private static final String WRITE_ORDERS = """
            INSERT INTO {orders} (id, sale_id, buyer_id, quantity, amount, currency, status, live, position, created_at, paid_at)
            WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 999)
            SELECT CONCAT(?, LPAD(place, 12, '0')), ?, CONCAT('earlier-buyer-', LPAD(place, 6, '0')), 1, 0, 'CNY', 'PAID',
              TRUE, place, UTC_TIMESTAMP(3), UTC_TIMESTAMP(3)
            FROM (SELECT 1000 * thousands.n + ones.n + 1 AS place FROM numbers thousands, numbers ones) places
            WHERE place <= ? ORDER BY place""";

    private LargeRebuild() {}

    public static Strike strike(Scene scene) {
        Operator operator = scene.operator();
        Sale sale = scene.databases()
                .sale(operator.open(NewSale.withStock(ORDERS + UNITS_LEFT).with("price", 0)));
        scene.databases().inShardOf(sale, sql -> writeOrders(sql, sale));
        try (Redis redis = Redis.of(scene.stack())) {
            redis.commands()
                    .unlink(redis.keys("seckill:real:*:sale:" + sale.id() + ":*")
                            .toArray(String[]::new));
        }
        Instant lostAt = Instant.now();
        Buyer buyer = operator.client().buyer("later-buyer");
        // One claim shows one bucket. The audit below shows the rest.
        Scene.waitUntil(
                "the large sale sold again",
                () -> buyer.fromNewAddress().claim(sale.id()).status() == 202);
        Duration rebuild = Duration.between(lostAt, Instant.now());

        Audit audit = new Auditor(scene.stack(), Lane.REAL, Duration.ofSeconds(30)).audit(sale.id());
        if (!audit.passed()) {
            throw new LauncherException("The large sale %s is wrong after its rebuild. %s"
                    .formatted(sale.id(), audit.findings().getFirst()));
        }
        operator.end(sale.id()).expect(200);
        return Strike.overAt(
                lostAt,
                "a sale with %,d orders lost its keys, and sold again %.1f s later",
                ORDERS,
                rebuild.toMillis() / 1000.0);
    }

    private static int writeOrders(Connection sql, Sale sale) throws SQLException {
        try (PreparedStatement orders = sql.prepareStatement(WRITE_ORDERS.replace("{orders}", sale.ordersTable()));
                PreparedStatement counters =
                        sql.prepareStatement("UPDATE ledger_sales SET allocated = ?, last_position = ? WHERE id = ?")) {
            orders.setString(1, "000000000%02d%x%s".formatted(sale.database(), sale.table(), sale.id()));
            orders.setString(2, sale.id());
            orders.setInt(3, ORDERS);
            int written = orders.executeUpdate();
            Scene.require(written == ORDERS, written + " orders were written");
            counters.setInt(1, written);
            counters.setInt(2, written);
            counters.setString(3, sale.id());
            return counters.executeUpdate();
        }
    }
}
