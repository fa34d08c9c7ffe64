package dev.seckill.ordering.kafka;

import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.kafka.KafkaAdminClient;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.springframework.stereotype.Component;

/**
 * Deletes the dead letters that have been replayed. Kafka forgets the offset of an idle group after a week, and they would
 * then be counted and replayed again.
 */
@Component
class DeadLetterTrimTask implements PerLaneTask {
    private final KafkaAdminClient kafka;

    DeadLetterTrimTask(KafkaAdminClient kafka) {
        this.kafka = kafka;
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(10);
    }

    @Override
    public void run(Lane lane) {
        var partition = new TopicPartition(Topics.deadLetters(lane), 0);
        OffsetAndMetadata replayed = kafka.call(
                        admin -> admin.listConsumerGroupOffsets(Topics.readersOf(partition.topic()))
                                .partitionsToOffsetAndMetadata())
                .get(partition);
        if (replayed != null) {
            kafka.call(admin -> admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(replayed.offset())))
                    .all());
        }
    }
}
