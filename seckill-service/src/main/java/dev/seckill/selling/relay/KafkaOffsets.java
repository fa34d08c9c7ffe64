package dev.seckill.selling.relay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.Shard;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.Problem;
import dev.seckill.kafka.KafkaAdminClient;
import dev.seckill.kafka.KafkaPublisher;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.springframework.stereotype.Component;

/** Reads Kafka's offsets to tell how far a topic's consumers have got. */
@Component
public class KafkaOffsets {
    private final KafkaAdminClient kafka;
    private final KafkaPublisher publisher;

    KafkaOffsets(KafkaAdminClient kafka, KafkaPublisher publisher) {
        this.kafka = kafka;
        this.publisher = publisher;
    }

    /**
     * Returns the claim topics in the order of their databases. The list is empty until the order service has created
     * them.
     */
    public List<String> claimTopics(Lane lane) {
        Set<String> topics = kafka.call(admin -> admin.listTopics().names());
        return IntStream.range(0, Shard.DATABASES_MAX)
                .mapToObj(database -> Topics.claims(lane, database))
                .takeWhile(topics::contains)
                .toList();
    }

    public long unread(String topic) {
        return unreadBefore(topic, kafka.ends(topic));
    }

    /** Returns the number of events not yet sent to the shop's URL, or empty if none has ever been sent to a URL. */
    public Optional<Long> unsent(String topic) {
        String group = Topics.sendersOf(topic);
        boolean exists = kafka.call(admin -> admin.listGroups().valid()).stream()
                .anyMatch(known -> known.groupId().equals(group));
        return exists ? Optional.of(behind(group, kafka.ends(topic))) : Optional.empty();
    }

    /**
     * Returns, for each partition, an offset that is past every claim acknowledged so far. A leader that has been replaced without
     * knowing it would report an earlier end. It cannot acknowledge a write, so the end of a replicated topic is found by writing.
     */
    Map<TopicPartition, Long> confirmedEnds(String claimTopic) {
        List<TopicPartitionInfo> partitions = kafka.partitionsOf(claimTopic);
        if (partitions.stream().allMatch(partition -> partition.replicas().size() == 1)) {
            return kafka.ends(claimTopic);
        }
        List<RecordMetadata> markers = publisher.send(partitions.stream()
                .map(partition ->
                        new ProducerRecord<>(claimTopic, partition.partition(), Topics.MARKER_KEY, new byte[0]))
                .toList());
        if (!markers.stream().allMatch(RecordMetadata::hasOffset)) {
            throw Problem.unavailable("Kafka did not say where its queue of claims ends.")
                    .toException();
        }
        return markers.stream()
                .collect(toMap(marker -> new TopicPartition(claimTopic, marker.partition()), RecordMetadata::offset));
    }

    long unreadBefore(String topic, Map<TopicPartition, Long> marks) {
        return behind(Topics.readersOf(topic), marks);
    }

    private long behind(String group, Map<TopicPartition, Long> marks) {
        Map<TopicPartition, Long> next = kafka.positions(group, marks.keySet());
        return marks.entrySet().stream()
                .mapToLong(mark -> Math.max(0, mark.getValue() - requireNonNull(next.get(mark.getKey()))))
                .sum();
    }
}
