package dev.seckill.ordering.event.delivery;

import dev.seckill.common.message.Topics;
import dev.seckill.ordering.event.EventProperties;
import dev.seckill.ordering.kafka.ConsumerProgress;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.PerDatabaseTask;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.springframework.stereotype.Component;

/**
 * Finds the lost events that no later message of their sale reveals. It notes the newest undelivered batch and where the
 * topic ends. Once the senders have read that far, any batch up to the noted one that is still undelivered was not in Kafka.
 */
@Component
class LostEventTask implements PerDatabaseTask {
    private final LostEventService lost;
    private final ConsumerProgress kafka;
    private final EventProperties properties;
    private final Map<DatabaseId, Checkpoint> checkpoints = new ConcurrentHashMap<>();

    private record Checkpoint(long batchNumber, Map<TopicPartition, Long> ends) {}

    LostEventTask(LostEventService lost, ConsumerProgress kafka, EventProperties properties) {
        this.lost = lost;
        this.kafka = kafka;
        this.properties = properties;
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(2);
    }

    @Override
    public void run(DatabaseId database) {
        if (properties.urlOf(database.lane()).isEmpty()) {
            return;
        }
        String topic = Topics.orderEvents(database.lane());
        Checkpoint noted = checkpoints.get(database);
        if (noted == null) {
            lost.newestUndelivered(database)
                    .ifPresent(number -> checkpoints.put(database, new Checkpoint(number, kafka.ends(topic))));
        } else if (kafka.hasReached(Topics.sendersOf(topic), noted.ends())) {
            lost.recoverUpTo(database, noted.batchNumber());
            checkpoints.remove(database);
        }
    }
}
