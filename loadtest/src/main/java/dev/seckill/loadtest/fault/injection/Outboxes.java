package dev.seckill.loadtest.fault.injection;

import dev.seckill.loadtest.store.RedisConnection;
import io.lettuce.core.Limit;
import io.lettuce.core.Range;
import io.lettuce.core.StreamMessage;
import java.util.List;

/** The streams in which accepted claims wait for a relay. */
final class Outboxes {

    private static final String PATTERN = "seckill:real:{*}:outbox";
    private static final String LEASE = ":lease";

    private Outboxes() {}

    static long claimsIn(RedisConnection redis) {
        return redis.keys(PATTERN).stream().mapToLong(redis.commands()::xlen).sum();
    }

    static List<String> leases(RedisConnection redis) {
        return redis.keys(PATTERN + LEASE);
    }

    static String leasedBy(String lease) {
        return lease.substring(0, lease.length() - LEASE.length());
    }

    /** Returns the id of the outbox's oldest entry, or an empty string if it has none. */
    static String oldestEntry(RedisConnection redis, String outbox) {
        return redis.commands().xrange(outbox, Range.unbounded(), Limit.from(1)).stream()
                .map(StreamMessage::getId)
                .findFirst()
                .orElse("");
    }
}
