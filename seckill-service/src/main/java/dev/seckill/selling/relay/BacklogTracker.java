package dev.seckill.selling.relay;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.config.SeckillProperties;
import dev.seckill.selling.redis.RedisExecutor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/** Counts the claims that are not yet orders, so that an outage cannot pile them up without bound. */
@Component
public class BacklogTracker implements PerLaneTask {
    private final RedisExecutor redis;
    private final KafkaOffsets offsets;
    private final OutboxRelay relay;
    private final long limit;
    private final Map<Lane, Tally> tallies = Lane.each(lane -> new Tally());

    /** One measurement of the backlog. The topics' counts are indexed by the number of their order database. */
    private record Count(long acceptedBefore, long inOutboxes, List<Long> inTopics) {
        long waitingFor(int database) {
            return inOutboxes + (database < inTopics.size() ? inTopics.get(database) : 0);
        }
    }

    private static final class Tally {
        final AtomicLong accepted = new AtomicLong();
        final FailureLogger kafka = new FailureLogger("backlog-count");
        volatile Count last = new Count(0, 0, List.of());
    }

    BacklogTracker(RedisExecutor redis, KafkaOffsets offsets, OutboxRelay relay, SeckillProperties properties) {
        this.redis = redis;
        this.offsets = offsets;
        this.relay = relay;
        this.limit = properties.backlogLimit();
    }

    /**
     * Returns how many more claims the sale may accept. One order database's backlog does not stop the sales of
     * another.
     */
    public long roomFor(SaleRef sale) {
        Tally tally = tally(sale.lane());
        Count last = tally.last;
        return limit - last.waitingFor(sale.shard().database()) - (tally.accepted.get() - last.acceptedBefore());
    }

    public void add(Lane lane, String outbox) {
        tally(lane).accepted.incrementAndGet();
        relay.hasClaims(lane, outbox);
    }

    /**
     * Counts the claims in the outboxes, and wakes the relay for each that has any. This recovers a dead instance's
     * claims.
     */
    public long inOutboxes(Lane lane) {
        return redis
                .forEach(
                        BucketKeys.outboxes(lane),
                        outbox -> redis.send(template -> template.opsForStream().size(outbox))
                                .thenApply(length -> {
                                    if (length > 0) {
                                        relay.hasClaims(lane, outbox);
                                    }
                                    return length;
                                }))
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(1);
    }

    @Override
    public void run(Lane lane) {
        Tally tally = tally(lane);
        Count last = tally.last;
        long accepted = tally.accepted.get();
        var count = new Count(accepted, inOutboxes(lane), last.inTopics());
        boolean quiet = accepted == last.acceptedBefore()
                && count.inOutboxes() + last.inOutboxes() == 0
                && !last.inTopics().isEmpty()
                && last.inTopics().stream().allMatch(claims -> claims == 0);
        // While Kafka is down its topics cannot grow, so their last count remains valid.
        if (quiet
                || !tally.kafka.attempt(() -> tally.last = new Count(
                        accepted,
                        count.inOutboxes(),
                        offsets.claimTopics(lane).stream().map(offsets::unread).toList()))) {
            tally.last = count;
        }
    }

    private Tally tally(Lane lane) {
        return requireNonNull(tallies.get(lane));
    }
}
