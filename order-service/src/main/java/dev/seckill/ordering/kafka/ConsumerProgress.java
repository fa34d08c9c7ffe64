package dev.seckill.ordering.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.Map;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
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
        return offsets(
                kafka.partitionsOf(topic).stream()
                        .map(info -> new TopicPartition(topic, info.partition()))
                        .toList(),
                OffsetSpec.latest());
    }

    /** Messages that Kafka no longer has, at either end of a partition, count as read. */
    public boolean hasReached(String group, Map<TopicPartition, Long> marks) {
        Map<TopicPartition, Long> starts = offsets(marks.keySet(), OffsetSpec.earliest());
        Map<TopicPartition, Long> ends = offsets(marks.keySet(), OffsetSpec.latest());
        Map<TopicPartition, OffsetAndMetadata> committed =
                kafka.call(admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        return marks.entrySet().stream().allMatch(mark -> {
            OffsetAndMetadata read = committed.get(mark.getKey());
            long next = Math.max(read == null ? 0 : read.offset(), requireNonNull(starts.get(mark.getKey())));
            return next >= Math.min(mark.getValue(), requireNonNull(ends.get(mark.getKey())));
        });
    }

    private Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        Map<TopicPartition, ListOffsetsResultInfo> found = kafka.call(admin ->
                admin.listOffsets(Maps.toMap(partitions, partition -> which)).all());
        return Maps.transformValues(found, ListOffsetsResultInfo::offset);
    }
}
