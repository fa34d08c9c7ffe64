package dev.seckill.selling.relay;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.stock.BucketRepository;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.springframework.data.domain.Range;
import org.springframework.data.redis.connection.Limit;
import org.springframework.stereotype.Component;

/** Waits until the ledger has every claim that a sale had accepted when the wait began. */
@Component
public class QueueDrainer {
    private static final Duration WAIT_MAX = Duration.ofSeconds(10);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private static final Limit ONE = Limit.limit().count(1);

    private final RedisExecutor redis;
    private final OutboxRelay relay;
    private final KafkaOffsets offsets;
    private final Clock clock;

    QueueDrainer(RedisExecutor redis, OutboxRelay relay, KafkaOffsets offsets, Clock clock) {
        this.redis = redis;
        this.relay = relay;
        this.offsets = offsets;
        this.clock = clock;
    }

    /**
     * Waits for the queues to pass their current end positions. They may never be empty, because other sales share
     * them.
     */
    public void await(SaleRef sale) {
        await(
                sale.lane(),
                List.of(sale.shard().database()),
                Lists.transform(
                        BucketRepository.indexes(sale),
                        index -> BucketKeys.of(sale, index).outbox()));
    }

    public void await(CampaignRef campaign) {
        await(
                campaign.lane(),
                List.of(campaign.database()),
                IntStream.range(0, campaign.buckets())
                        .mapToObj(index -> BucketKeys.outbox(campaign, index))
                        .toList());
    }

    /** Waits for the claims of every sale in a lane that has this many order databases. */
    public void awaitAll(Lane lane, int databases) {
        await(lane, IntStream.range(0, databases).boxed().toList(), BucketKeys.outboxes(lane));
    }

    private void await(Lane lane, List<Integer> databases, List<String> outboxes) {
        Instant deadline = clock.instant().plus(WAIT_MAX);
        Map<String, String> marks = new HashMap<>();
        for (String outbox : Set.copyOf(outboxes)) {
            redis.call(template -> template.opsForStream()
                            .reverseRange(outbox, Range.unbounded(), ONE)
                            .collectList())
                    .forEach(newest -> {
                        marks.put(outbox, newest.getId().getValue());
                        relay.hasClaims(lane, outbox);
                    });
        }
        marks.forEach((outbox, mark) -> until(
                deadline,
                () -> !redis.call(template -> template.opsForStream()
                        .range(outbox, Range.closed("-", mark), ONE)
                        .hasElements())));

        for (int database : databases) {
            String topic = Topics.claims(lane, database);
            Map<TopicPartition, Long> ends = offsets.confirmedEnds(topic);
            until(deadline, () -> offsets.unreadBefore(topic, ends) == 0);
        }
    }

    private void until(Instant deadline, BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            if (clock.instant().isAfter(deadline)) {
                throw Problem.unavailable("The sale's queued claims have not all reached the ledger yet.")
                        .toException();
            }
            Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
        }
    }
}
