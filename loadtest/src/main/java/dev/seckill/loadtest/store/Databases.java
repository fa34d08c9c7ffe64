package dev.seckill.loadtest.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A lane's catalogue and order databases, read with plain SQL. */
public record Databases(LocalStack stack, Lane lane) {

    private static final String RECEIPTS = """
            SELECT order_id, payment_id, payments.amount, outcome, (SELECT SUM(amount) FROM refunds
              WHERE refunds.order_id = payments.order_id AND refunds.payment_id = payments.payment_id) AS refund
            FROM payments WHERE sale_id = ?""";

    public StoredSale sale(String saleId) {
        // The id is compared as bytes, because MySQL refuses to compare an ASCII column with text that is not ASCII.
        String query = "SELECT * FROM sales WHERE id = CAST(? AS BINARY)";
        return inCatalogue(mysql -> mysql.sql(query)
                        .param(saleId)
                        .query((row, number) -> saleIn(row))
                        .optional())
                .orElseThrow(() -> new LauncherException("The %s lane has no sale %s.".formatted(lane, saleId)));
    }

    public Ledger ledger(StoredSale sale) {
        String orders = "SELECT * FROM " + sale.ordersTable() + " WHERE sale_id = ?";
        return inShardOf(
                sale,
                mysql -> new Ledger(
                        counters(mysql, sale),
                        mysql.sql(orders).param(sale.id()).query((row, number) -> orderIn(row)).list().stream()
                                .collect(toMap(Ledger.Order::id, order -> order)),
                        mysql.sql(RECEIPTS)
                                .param(sale.id())
                                .query((row, number) -> receiptIn(row))
                                .list()));
    }

    public Ledger.Counters counters(StoredSale sale) {
        return inShardOf(sale, mysql -> counters(mysql, sale));
    }

    /** Returns whether retention has removed orders of the sale, after which the rest no longer add up to its counters. */
    public boolean hasLostOrdersToRetention(StoredSale sale) {
        return inShardOf(
                sale,
                mysql -> mysql.sql(
                                        "SELECT COUNT(*) FROM ledger_sales WHERE id = ? AND (retention_stage = 2 OR removed_units > 0)")
                                .param(sale.id())
                                .query(Long.class)
                                .single()
                        > 0);
    }

    /** Runs one transaction, whose reads all see the same instant. */
    public <T> T inShardOf(StoredSale sale, Function<MysqlConnection, T> work) {
        return inOrderDatabase(sale.database(), work);
    }

    <T> T inOrderDatabase(int number, Function<MysqlConnection, T> work) {
        List<String> servers = stack.orderDatabases();
        if (number >= servers.size()) {
            throw new LauncherException(
                    "The orders are in order database %d, which is not part of this stack.".formatted(number));
        }
        return inTransaction(servers.get(number), "seckill_orders_" + number + "_" + lane, work);
    }

    <T> T inCatalogue(Function<MysqlConnection, T> work) {
        return inTransaction(stack.catalogueServer(), "seckill_catalogue_" + lane, work);
    }

    private static <T> T inTransaction(String server, String schema, Function<MysqlConnection, T> work) {
        try (var mysql = new MysqlConnection(server)) {
            mysql.execute("USE " + schema);
            mysql.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            mysql.execute("START TRANSACTION");
            T result = work.apply(mysql);
            mysql.execute("COMMIT");
            return result;
        } catch (DataAccessException e) {
            String cause = String.valueOf(requireNonNullElse(e.getCause(), e).getMessage())
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new LauncherException(
                    "Cannot use %s at %s (%s). Is the stack up?".formatted(schema, server, cause), e);
        }
    }

    private static Ledger.Counters counters(MysqlConnection mysql, StoredSale sale) {
        return mysql.sql("SELECT stock, allocated, last_position, epoch FROM ledger_sales WHERE id = ?")
                .param(sale.id())
                .query(Ledger.Counters.class)
                .optional()
                .orElseThrow(() -> new LauncherException(
                        "Sale %s is in the catalogue but not in the ledger.".formatted(sale.id())));
    }

    private static StoredSale saleIn(ResultSet row) throws SQLException {
        JsonNode terms = JsonMapper.shared().readTree(row.getString("terms"));
        return new StoredSale(
                row.getString("id"),
                row.getInt("stock"),
                row.getInt("buckets"),
                row.getInt("shard_database"),
                row.getInt("shard_table"),
                row.getString("switch_position"),
                Stream.of("endsAt", "validUntil")
                        .filter(terms::hasNonNull)
                        .map(field -> Instant.parse(terms.path(field).asString()))
                        .min(Comparator.naturalOrder())
                        .orElse(Instant.MAX),
                row.getBoolean("closed"));
    }

    private static Ledger.Order orderIn(ResultSet row) throws SQLException {
        LocalDateTime freedAt = row.getObject("freed_at", LocalDateTime.class);
        return new Ledger.Order(
                row.getString("id"),
                new String(row.getBytes("buyer_id"), UTF_8),
                new String(row.getBytes("claim_key"), UTF_8),
                row.getInt("quantity"),
                row.getLong("amount"),
                row.getString("status"),
                row.getLong("position"),
                row.getObject("created_at", LocalDateTime.class).toInstant(ZoneOffset.UTC),
                freedAt == null ? null : freedAt.toInstant(ZoneOffset.UTC));
    }

    private static Ledger.Receipt receiptIn(ResultSet row) throws SQLException {
        return new Ledger.Receipt(
                row.getString("order_id"),
                new String(row.getBytes("payment_id"), UTF_8),
                row.getLong("amount"),
                row.getString("outcome"),
                row.getObject("refund", Long.class));
    }
}
