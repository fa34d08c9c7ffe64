package dev.seckill.selling.queue;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.loop.Trouble;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.Redis;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Counts the claims that are not yet orders, so that an outage cannot pile them up without bound. */
@Component
public class Backlog {
    private final Redis redis;
    private final KafkaOffsets offsets;
    private final Relay relay;
    private final long limit;
    private final Map<Lane, Tally> tallies = Lane.each(lane -> new Tally());

    /** The topics are in the order of their databases. */
    private record Count(long acceptedBefore, long inOutboxes, List<Long> inTopics) {
        long waitingFor(int database) {
            return inOutboxes + (database < inTopics.size() ? inTopics.get(database) : 0);
        }
    }

    private static final class Tally {
        final AtomicLong accepted = new AtomicLong();
        final Trouble kafka = new Trouble("backlog-count");
        volatile Count last = new Count(0, 0, List.of());
    }

    Backlog(
            Redis redis,
            KafkaOffsets offsets,
            Relay relay,
            @Value("${seckill.backlog-limit:500000}") long limit,
            Loops loops) {
        checkArgument(limit >= 1, "seckill.backlog-limit must be at least 1");
        this.redis = redis;
        this.offsets = offsets;
        this.relay = relay;
        this.limit = limit;
        loops.inEachLane(Duration.ofSeconds(1), "backlog", this::count);
    }

    /** For how many more claims. One order database's backlog does not stop the sales of another. */
    public long roomFor(SaleRef sale) {
        Tally tally = tally(sale.lane());
        Count last = tally.last;
        return limit - last.waitingFor(sale.shard().database()) - (tally.accepted.get() - last.acceptedBefore());
    }

    public void add(Lane lane, String outbox) {
        tally(lane).accepted.incrementAndGet();
        relay.hasClaims(lane, outbox);
    }

    /** Also sets the relay on every outbox that is not empty, which is how a dead instance's claims are found. */
    public long inOutboxes(Lane lane) {
        return redis
                .forEach(
                        BucketKeys.outboxes(lane),
                        outbox -> redis.send(commands -> commands.xlen(outbox)).thenApply(length -> {
                            if (length > 0) {
                                relay.hasClaims(lane, outbox);
                            }
                            return length;
                        }))
                .stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private void count(Lane lane) {
        Tally tally = tally(lane);
        Count last = tally.last;
        long accepted = tally.accepted.get();
        var count = new Count(accepted, inOutboxes(lane), last.inTopics());
        boolean quiet = accepted == last.acceptedBefore()
                && count.inOutboxes() + last.inOutboxes() == 0
                && !last.inTopics().isEmpty()
                && last.inTopics().stream().allMatch(claims -> claims == 0);
        // While Kafka is down its topics cannot grow, so their last count stands.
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
