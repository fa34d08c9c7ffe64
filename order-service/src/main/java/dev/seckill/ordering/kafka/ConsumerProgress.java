package dev.seckill.ordering.kafka;

import static java.util.Objects.requireNonNull;

import dev.seckill.kafka.KafkaAdminClient;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.springframework.stereotype.Component;

/** Tells whether a consumer group has read what a topic held at an earlier time. */
@Component
public class ConsumerProgress {
    private final KafkaAdminClient kafka;

    ConsumerProgress(KafkaAdminClient kafka) {
        this.kafka = kafka;
    }

    public Map<TopicPartition, Long> ends(String topic) {
        return kafka.ends(topic);
    }

    /** Messages that Kafka no longer has, at either end of a partition, count as read. */
    public boolean hasReached(String group, Map<TopicPartition, Long> marks) {
        Map<TopicPartition, Long> ends = kafka.offsets(marks.keySet(), OffsetSpec.latest());
        Map<TopicPartition, Long> next = kafka.positions(group, marks.keySet());
        return marks.entrySet().stream()
                .allMatch(mark -> requireNonNull(next.get(mark.getKey()))
                        >= Math.min(mark.getValue(), requireNonNull(ends.get(mark.getKey()))));
    }
}
