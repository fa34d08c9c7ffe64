package dev.seckill.selling.queue;

import static java.util.stream.Collectors.toSet;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.stock.Buckets;
import io.lettuce.core.Limit;
import io.lettuce.core.Range;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;
import org.springframework.stereotype.Component;

/** Waits until the ledger has every claim that a sale had accepted when the wait began. */
@Component
public class Drain {
    private static final Duration WAIT_MAX = Duration.ofSeconds(10);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

    private final Redis redis;
    private final Relay relay;
    private final KafkaOffsets offsets;

    Drain(Redis redis, Relay relay, KafkaOffsets offsets) {
        this.redis = redis;
        this.relay = relay;
        this.offsets = offsets;
    }

    /** It waits for marks, not for empty queues, because other sales keep filling the same ones. */
    public void await(SaleRef sale) {
        Instant deadline = Instant.now().plus(WAIT_MAX);
        Map<String, String> marks = new HashMap<>();
        for (String outbox : Buckets.indexes(sale).stream()
                .map(index -> BucketKeys.of(sale, index).outbox())
                .collect(toSet())) {
            redis.call(commands -> commands.xrevrange(outbox, Range.unbounded(), Limit.from(1)))
                    .forEach(newest -> {
                        marks.put(outbox, newest.getId());
                        relay.hasClaims(sale.lane(), outbox);
                    });
        }
        marks.forEach((outbox, mark) -> until(
                deadline,
                () -> redis.call(commands -> commands.xrange(outbox, Range.create("-", mark), Limit.from(1)))
                        .isEmpty()));

        String topic = Topics.claims(sale.lane(), sale.shard().database());
        Map<TopicPartition, Long> ends = offsets.ends(topic);
        until(deadline, () -> offsets.unreadBefore(topic, ends) == 0);
    }

    private static void until(Instant deadline, BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                throw Problem.unavailable("The sale's queued claims have not all reached the ledger yet.")
                        .raise();
            }
            Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKS);
        }
    }
}
