package dev.seckill.loadtest.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A lane's catalogue and order databases, read with plain SQL. */
public record Databases(LocalStack stack, Lane lane) {

    private static final String RECEIPTS = """
            SELECT order_id, payment_id, payments.amount, outcome, refunds.amount AS refund
            FROM payments LEFT JOIN refunds USING (order_id, payment_id) WHERE payments.sale_id = ?""";

    public interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public Sale sale(String saleId) {
        // As bytes, because MySQL refuses to compare an ASCII column with text that is not ASCII.
        String query = "SELECT * FROM sales WHERE id = CAST(? AS BINARY)";
        return inTransaction(
                        stack.catalogueServer(),
                        "seckill_catalogue_" + lane,
                        sql -> rows(sql, query, saleId, Databases::saleIn))
                .stream()
                .findFirst()
                .orElseThrow(() -> new LauncherException("The %s lane has no sale %s.".formatted(lane, saleId)));
    }

    public Ledger ledger(Sale sale) {
        String orders = "SELECT * FROM " + sale.ordersTable() + " WHERE sale_id = ?";
        return inShardOf(
                sale,
                sql -> new Ledger(
                        counters(sql, sale),
                        rows(sql, orders, sale.id(), Databases::orderIn).stream()
                                .collect(toMap(Ledger.Order::id, order -> order)),
                        rows(sql, RECEIPTS, sale.id(), Databases::receiptIn)));
    }

    public Ledger.Counters counters(Sale sale) {
        return inShardOf(sale, sql -> counters(sql, sale));
    }

    /** Runs one transaction, whose reads all see the same instant. */
    public <T> T inShardOf(Sale sale, Work<T> work) {
        List<String> servers = stack.orderDatabases();
        if (sale.database() >= servers.size()) {
            throw new LauncherException("Sale %s is in order database %d, which is not part of this stack."
                    .formatted(sale.id(), sale.database()));
        }
        return inTransaction(servers.get(sale.database()), "seckill_orders_" + sale.database() + "_" + lane, work);
    }

    private static <T> T inTransaction(String server, String schema, Work<T> work) {
        Properties login = new Properties();
        login.putAll(Map.of("user", "root", "connectTimeout", "5000", "socketTimeout", "120000"));
        try (Connection connection = DriverManager.getConnection(server, login)) {
            connection.setCatalog(schema);
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            connection.setAutoCommit(false);
            T result = work.on(connection);
            connection.commit();
            return result;
        } catch (SQLException e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new LauncherException(
                    "Cannot use %s at %s (%s). Is the stack up?".formatted(schema, server, cause), e);
        }
    }

    private static Ledger.Counters counters(Connection sql, Sale sale) throws SQLException {
        RowReader<Ledger.Counters> counters = row -> new Ledger.Counters(
                row.getInt("stock"), row.getInt("allocated"), row.getLong("last_position"), row.getLong("epoch"));
        return rows(sql, "SELECT * FROM ledger_sales WHERE id = ?", sale.id(), counters).stream()
                .findFirst()
                .orElseThrow(() -> new LauncherException(
                        "Sale %s is in the catalogue but not in the ledger.".formatted(sale.id())));
    }

    private static <T> List<T> rows(Connection sql, String query, String saleId, RowReader<T> reader)
            throws SQLException {
        try (PreparedStatement statement = sql.prepareStatement(query)) {
            statement.setString(1, saleId);
            try (ResultSet row = statement.executeQuery()) {
                List<T> rows = new ArrayList<>();
                while (row.next()) {
                    rows.add(reader.read(row));
                }
                return rows;
            }
        }
    }

    private static Sale saleIn(ResultSet row) throws SQLException {
        JsonNode terms = JsonMapper.shared().readTree(row.getString("terms"));
        return new Sale(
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
