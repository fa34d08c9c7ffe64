package dev.seckill.ordering.shard;

import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** Writes rows that come by the thousand, in the current transaction. MyBatis would look up each of their values by name. */
@Component
public class BatchWriter {
    private final JdbcTemplate jdbc;

    BatchWriter(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** The driver rewrites the batch into one statement with many rows. */
    public <T> void write(String sql, Collection<T> rows, Function<T, @Nullable Object[]> valuesOf) {
        if (rows.isEmpty()) {
            return;
        }
        jdbc.batchUpdate(sql, rows, rows.size(), (statement, row) -> {
            @Nullable Object[] values = valuesOf.apply(row);
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
        });
    }
}
