package dev.seckill.common.time;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Formats times as text for SQL. MariaDB 10 identifies itself as MySQL 5.5, so the driver would cut a timestamp
 * parameter to whole seconds.
 */
public final class SqlTimes {
    private static final DateTimeFormatter DATETIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private SqlTimes() {}

    public static @Nullable String text(@Nullable Instant time) {
        return time == null ? null : DATETIME.format(time);
    }
}
