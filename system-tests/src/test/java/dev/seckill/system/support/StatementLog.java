package dev.seckill.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.store.MysqlConnection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The statements that the first MySQL server received during an action, read from its general log. The server's
 * counters would include the background work for other tests' sales, while the text of a statement lets a test filter
 * that out.
 */
public record StatementLog(List<Entry> entries) {
    private static final String STATEMENTS =
            "SELECT thread_id, argument FROM mysql.general_log WHERE command_type IN ('Query', 'Execute')";

    public record Entry(long connection, String sql) {
        boolean startsWith(String keyword) {
            return sql.regionMatches(true, 0, keyword, 0, keyword.length());
        }
    }

    public static StatementLog during(LocalStack stack, Runnable action) {
        try (var mysql = new MysqlConnection(stack.catalogueServer())) {
            mysql.execute("TRUNCATE mysql.general_log");
            mysql.execute("SET GLOBAL log_output = 'TABLE', GLOBAL general_log = ON");
            try {
                action.run();
            } finally {
                mysql.execute("SET GLOBAL general_log = OFF");
            }
            return new StatementLog(mysql.sql(STATEMENTS)
                    .query((row, number) -> new Entry(row.getLong(1), new String(row.getBytes(2), UTF_8).strip()))
                    .list());
        }
    }

    public List<String> naming(String... anyOf) {
        List<String> names = List.of(anyOf);
        return entries.stream()
                .map(Entry::sql)
                .filter(sql -> names.stream().anyMatch(sql::contains))
                .toList();
    }

    /** For each committed transaction that inserted rows, its inserts as one text. */
    public List<String> insertsByTransaction() {
        Map<Long, String> uncommitted = new HashMap<>();
        List<String> committed = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.startsWith("INSERT")) {
                uncommitted.merge(entry.connection(), entry.sql(), String::concat);
            } else if (entry.startsWith("COMMIT") && uncommitted.containsKey(entry.connection())) {
                committed.add(uncommitted.remove(entry.connection()));
            } else if (entry.sql().equalsIgnoreCase("ROLLBACK")) {
                uncommitted.remove(entry.connection());
            }
        }
        return committed;
    }
}
