package dev.seckill.common.id;

import com.google.common.base.Strings;
import java.time.Instant;

/** Ids that sort by the time they were made, so that one index serves both look-up and listing. */
public enum TimedIds {
    AUDIT_ENTRY('a'),
    FAILED_EVENT('e'),
    PAYMENT('p'),
    REFUND('r');

    private final char prefix;

    TimedIds(char prefix) {
        this.prefix = prefix;
    }

    public String next(Instant now) {
        return firstAt(now) + RandomText.mixedCase(16);
    }

    /** Returns a bound that sorts after every id made before that time, and before all later ones. */
    public String firstAt(Instant time) {
        // Nine digits last until the year 5188.
        long millis = Math.clamp(time.toEpochMilli(), 0, Long.parseLong("z".repeat(9), 36));
        return prefix + Strings.padStart(Long.toString(millis, 36), 9, '0');
    }
}
