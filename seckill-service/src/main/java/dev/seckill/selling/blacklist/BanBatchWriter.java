package dev.seckill.selling.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.redis.Ban;
import dev.seckill.common.time.SqlTimes;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Adds a file's bans in batches, in the caller's transaction. It never shortens a ban that is in force. It uses plain
 * JDBC, because MyBatis would look up each of several million values by name.
 */
final class BanBatchWriter {
    private static final int BANS_PER_BATCH = 1000;

    private final JdbcTemplate sql;
    private final Instant now;
    private final Map<Ban, NewBan> batch = new LinkedHashMap<>();
    private long revision;
    private int rows;
    private int added;

    BanBatchWriter(JdbcTemplate sql, long revision, Instant now) {
        this.now = now;
        this.sql = sql;
        this.revision = revision;
    }

    void add(NewBan ban) {
        rows++;
        batch.merge(ban.ban(), ban, (first, again) -> again.endMillis() > first.endMillis() ? again : first);
        if (batch.size() == BANS_PER_BATCH) {
            flush();
        }
    }

    void flush() {
        batch.values().removeIf(ban -> ban.endMillis() <= now.toEpochMilli());
        for (Ban.Type type : Ban.Type.values()) {
            dropThoseInForce(type);
        }
        String createdAt = SqlTimes.text(now);
        List<@Nullable Object> values = new ArrayList<>();
        for (NewBan ban : batch.values()) {
            Collections.addAll(
                    values,
                    ban.ban().type().name(),
                    ban.ban().value(),
                    ban.reason(),
                    SqlTimes.text(ban.expiresAt()),
                    createdAt,
                    ++revision);
        }
        if (!batch.isEmpty()) {
            String tuples = repeated("(?, ?, ?, ?, ?, ?, FALSE)", batch.size());
            String insert = """
                    INSERT INTO blacklist (type, value, reason, expires_at, created_at, revision, lifted) VALUES %s
                    ON DUPLICATE KEY UPDATE created_at = IF(lifted, VALUES(created_at), created_at), reason = VALUES(reason),
                      expires_at = VALUES(expires_at), revision = VALUES(revision), lifted = FALSE""".formatted(tuples);
            sql.update(insert, values.toArray());
        }
        added += batch.size();
        batch.clear();
    }

    long revision() {
        return revision;
    }

    int added() {
        return added;
    }

    int unchanged() {
        return rows - added;
    }

    private void dropThoseInForce(Ban.Type type) {
        Object[] values = batch.keySet().stream()
                .filter(ban -> ban.type() == type)
                .map(Ban::value)
                .toArray();
        if (values.length > 0) {
            sql.query(
                    """
                    SELECT value, expires_at FROM blacklist FORCE INDEX (by_ban)
                    WHERE NOT lifted AND type = '%s' AND value IN (%s)""".formatted(type, repeated("?", values.length)),
                    row -> {
                        Timestamp end = row.getTimestamp("expires_at");
                        batch.computeIfPresent(
                                new Ban(type, new String(row.getBytes("value"), UTF_8)),
                                (ban, asked) -> end == null || end.toInstant().toEpochMilli() >= asked.endMillis()
                                        ? null
                                        : asked);
                    },
                    values);
        }
    }

    private static String repeated(String placeholder, int times) {
        return String.join(",", Collections.nCopies(times, placeholder));
    }
}
