package dev.seckill.selling.relay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.Shard;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailableException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.stereotype.Component;

/** Reads Kafka's offsets to tell how far a topic's consumers have got. */
@Component
public class KafkaOffsets implements AutoCloseable {
    private static final Duration WAIT_MAX = Duration.ofSeconds(3);

    private final KafkaAdmin settings;
    private final KafkaPublisher publisher;
    private final KafkaLeaderReporter leaders;
    private @Nullable Admin admin;

    KafkaOffsets(KafkaAdmin settings, KafkaPublisher publisher, KafkaLeaderReporter leaders) {
        this.publisher = publisher;
        this.settings = settings;
        this.leaders = leaders;
    }

    /**
     * Returns the claim topics in the order of their databases. The list is empty until the order service has created
     * them.
     */
    public List<String> claimTopics(Lane lane) {
        Set<String> topics = answer(admin().listTopics().names());
        return IntStream.range(0, Shard.DATABASES_MAX)
                .mapToObj(database -> Topics.claims(lane, database))
                .takeWhile(topics::contains)
                .toList();
    }

    public long unread(String topic) {
        return unreadBefore(topic, ends(topic));
    }

    /** Returns the number of events not yet sent to the shop's URL, or empty if none has ever been sent to a URL. */
    public Optional<Long> unsent(String topic) {
        String group = Topics.sendersOf(topic);
        boolean exists = answer(admin().listGroups().valid()).stream()
                .anyMatch(known -> known.groupId().equals(group));
        return exists ? Optional.of(behind(group, ends(topic))) : Optional.empty();
    }

    /**
     * Returns, for each partition, an offset that is past every claim acknowledged so far. A leader that has been replaced without
     * knowing it would report an earlier end. It cannot acknowledge a write, so the end of a replicated topic is found by writing.
     */
    Map<TopicPartition, Long> confirmedEnds(String claimTopic) {
        List<TopicPartitionInfo> partitions = partitionsOf(claimTopic);
        if (partitions.stream().allMatch(partition -> partition.replicas().size() == 1)) {
            return ends(claimTopic, partitions);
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

    private Map<TopicPartition, Long> ends(String topic) {
        return ends(topic, partitionsOf(topic));
    }

    private Map<TopicPartition, Long> ends(String topic, List<TopicPartitionInfo> partitions) {
        return offsets(
                partitions.stream()
                        .map(info -> new TopicPartition(topic, info.partition()))
                        .toList(),
                OffsetSpec.latest());
    }

    private List<TopicPartitionInfo> partitionsOf(String topic) {
        TopicDescription description = requireNonNull(
                answer(admin().describeTopics(List.of(topic)).allTopicNames()).get(topic));
        leaders.reportAdmin(description.partitions(), this::close);
        return description.partitions();
    }

    long unreadBefore(String topic, Map<TopicPartition, Long> marks) {
        return behind(Topics.readersOf(topic), marks);
    }

    private long behind(String group, Map<TopicPartition, Long> marks) {
        Map<TopicPartition, OffsetAndMetadata> committed =
                answer(admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        // A consumer group with no committed offset, or one that retention has deleted, starts at the earliest message.
        Map<TopicPartition, Long> earliest = offsets(marks.keySet(), OffsetSpec.earliest());
        return marks.entrySet().stream()
                .mapToLong(mark -> {
                    OffsetAndMetadata read = committed.get(mark.getKey());
                    long next = Math.max(read == null ? 0 : read.offset(), earliest.getOrDefault(mark.getKey(), 0L));
                    return Math.max(0, mark.getValue() - next);
                })
                .sum();
    }

    /** A later call opens a new client. */
    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
    }

    private Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        return Map.copyOf(Maps.transformValues(
                answer(admin().listOffsets(Maps.toMap(partitions, partition -> which))
                        .all()),
                found -> found.offset()));
    }

    /** Creates the client on first use, because the broker's name may not resolve when this service starts. */
    private synchronized Admin admin() {
        try {
            admin = admin == null ? Admin.create(settings.getConfigurationProperties()) : admin;
            return admin;
        } catch (KafkaException e) {
            throw new StoreUnavailableException("Kafka", e);
        }
    }

    private static <T> T answer(Future<T> future) {
        return StoreUnavailableException.await("Kafka", future, WAIT_MAX);
    }
}
