package dev.seckill.system.failover;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ReadOnlyMysqlTest extends AbstractSingleInstanceTest {
    @Test
    void healthNamesTheCauseAndEveryPooledConnectionIsReplaced() throws SQLException {
        Sale sale = saleOf(2);
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);
        Payment payment = Payment.of(buyer.order(orderId).expect(200));
        try (Connection mysql = DriverManager.getConnection(stack.catalogueServer(), "root", "");
                var sql = mysql.createStatement()) {
            assumeFalse(
                    mysql.getMetaData().getDatabaseProductVersion().contains("MariaDB"),
                    "MariaDB 10 has no read-only mode that applies to the stack's root user.");
            Set<Long> before = realConnections(mysql);
            assertThat(before).isNotEmpty();

            sql.execute("SET GLOBAL super_read_only = ON");
            try {
                awaitDown("catalogue", "read-only");
                awaitDown("orderDatabase0", "read-only");
                awaitDown("orderDatabase1", "read-only");
                assertProblem(payments.report(payment), 503, "UNAVAILABLE");
                // After a failover the same address leads to the new primary, but only for new connections.
                eventually()
                        .untilAsserted(() -> assertThat(realConnections(mysql)).doesNotContainAnyElementsOf(before));
                assertThat(answered(() -> buyer.order(orderId)).text("status")).isEqualTo("PENDING_PAYMENT");
            } finally {
                sql.execute("SET GLOBAL read_only = OFF");
            }
        }

        awaitHealthy();
        assertThat(answered(() -> payments.report(payment)).text("outcome")).isEqualTo("PAID");
        sale.awaitBooks(1, 0, 1);
    }

    @Test
    void servicesThatOnlyReadLeaveAServerThatConfirmsNoWrite() throws SQLException {
        Sale sale = saleOf(2);
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);
        try (Connection mysql = DriverManager.getConnection(stack.catalogueServer(), "root", "");
                Connection locker = DriverManager.getConnection(stack.catalogueServer(), "root", "");
                var sql = locker.createStatement()) {
            Set<Long> before = realConnections(mysql);
            assertThat(before).isNotEmpty();

            // Only the heartbeats wait for these locks, so no other write can be what notices.
            sql.execute("""
                    LOCK TABLES seckill_catalogue_real.health_probe READ,
                      seckill_orders_0_real.health_probe READ, seckill_orders_1_real.health_probe READ""");

            eventually().untilAsserted(() -> assertThat(realConnections(mysql)).doesNotContainAnyElementsOf(before));
            assertThat(answered(() -> buyer.order(orderId)).text("status")).isEqualTo("PENDING_PAYMENT");
        }

        awaitHealthy();
    }

    /** MySQL still lists a connection that its client has closed while its statement waits for a table lock. */
    private static Set<Long> realConnections(Connection mysql) throws SQLException {
        Set<Long> ids = new HashSet<>();
        try (var sql = mysql.createStatement();
                var rows = sql.executeQuery("""
                        SELECT id FROM information_schema.processlist
                        WHERE db LIKE 'seckill%real' AND NOT state <=> 'Waiting for table metadata lock'""")) {
            while (rows.next()) {
                ids.add(rows.getLong(1));
            }
        }
        return ids;
    }
}
