package dev.seckill.selling.relay;

import static java.util.stream.Collectors.toSet;

import com.google.common.util.concurrent.Uninterruptibles;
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
import java.util.Map;
import java.util.function.BooleanSupplier;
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
        Instant deadline = clock.instant().plus(WAIT_MAX);
        Map<String, String> marks = new HashMap<>();
        for (String outbox : BucketRepository.indexes(sale).stream()
                .map(index -> BucketKeys.of(sale, index).outbox())
                .collect(toSet())) {
            redis.call(template -> template.opsForStream()
                            .reverseRange(outbox, Range.unbounded(), ONE)
                            .collectList())
                    .forEach(newest -> {
                        marks.put(outbox, newest.getId().getValue());
                        relay.hasClaims(sale.lane(), outbox);
                    });
        }
        marks.forEach((outbox, mark) -> until(
                deadline,
                () -> !redis.call(template -> template.opsForStream()
                        .range(outbox, Range.closed("-", mark), ONE)
                        .hasElements())));

        String topic = Topics.claims(sale.lane(), sale.shard().database());
        Map<TopicPartition, Long> ends = offsets.ends(topic);
        until(deadline, () -> offsets.unreadBefore(topic, ends) == 0);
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
