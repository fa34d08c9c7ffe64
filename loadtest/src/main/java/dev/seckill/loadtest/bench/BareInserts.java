package dev.seckill.loadtest.bench;

import static java.util.stream.Collectors.joining;

import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.store.MysqlConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Inserts copies of a sale's orders under new keys. The statements are built first, so that only MySQL is timed. */
final class BareInserts {
    private static final int ROWS_PER_STATEMENT = 500;
    private static final Set<String> KEYS = Set.of("id", "sale_id", "buyer_id");

    private final MysqlConnection mysql;
    private final List<String> statements = new ArrayList<>();
    private final int rowCount;

    BareInserts(MysqlConnection mysql, SeckillSeller.Shard shard, String saleId) {
        this.mysql = mysql;
        List<String> columns = mysql.column("""
                SELECT column_name FROM information_schema.columns
                WHERE table_schema = '%s' AND table_name = '%s' AND COALESCE(generation_expression, '') = ''
                """.formatted(shard.schema(), shard.table()));
        String literals = columns.stream()
                .map(column -> KEYS.contains(column) ? "CONCAT('z', SUBSTRING(" + column + ", 2))" : column)
                .map(value -> "QUOTE(" + value + ")")
                .collect(joining(", "));
        List<String> rows = mysql.column("SELECT CONCAT_WS(',', %s) FROM %s WHERE sale_id = '%s' ORDER BY position"
                .formatted(literals, shard.orders(), saleId));
        rowCount = rows.size();
        for (int from = 0; from < rowCount; from += ROWS_PER_STATEMENT) {
            String values = String.join("),(", rows.subList(from, Math.min(from + ROWS_PER_STATEMENT, rowCount)));
            statements.add(
                    "INSERT INTO %s (%s) VALUES (%s)".formatted(shard.orders(), String.join(",", columns), values));
        }
    }

    /** Each statement is a transaction. Returns the number of rows. */
    int run() {
        statements.forEach(mysql::execute);
        return rowCount;
    }
}
