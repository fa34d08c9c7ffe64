package dev.seckill.kafka;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.StoreUnavailableException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.core.KafkaAdmin;

/** Makes administrative calls to Kafka over one client, where {@link KafkaAdmin} would open a new one for each call. */
public class KafkaAdminClient implements AutoCloseable {
    static final Duration WAIT_MAX = Duration.ofSeconds(4);

    private final KafkaAdmin settings;
    private final KafkaLeaderReporter leaders;
    private @Nullable Admin admin;

    KafkaAdminClient(KafkaAdmin settings, KafkaLeaderReporter leaders) {
        this.settings = settings;
        this.leaders = leaders;
    }

    @CanIgnoreReturnValue
    public <T> T call(Function<Admin, Future<T>> request) {
        return StoreUnavailableException.await("Kafka", request.apply(admin()), WAIT_MAX);
    }

    public List<TopicPartitionInfo> partitionsOf(String topic) {
        List<TopicPartitionInfo> partitions = call(admin -> requireNonNull(
                        admin.describeTopics(List.of(topic)).topicNameValues().get(topic)))
                .partitions();
        leaders.reportAdmin(partitions, this::close);
        return partitions;
    }

    /** Returns the offset that follows the last message of each partition, as its leader reports it. */
    public Map<TopicPartition, Long> ends(String topic) {
        return offsets(
                partitionsOf(topic).stream()
                        .map(info -> new TopicPartition(topic, info.partition()))
                        .toList(),
                OffsetSpec.latest());
    }

    /**
     * Returns the offset that a consumer group will read next in each partition. A group with no committed offset, or
     * with one that retention has deleted, starts at the earliest message.
     */
    public Map<TopicPartition, Long> positions(String group, Collection<TopicPartition> partitions) {
        Map<TopicPartition, OffsetAndMetadata> committed =
                call(admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        return Maps.transformEntries(offsets(partitions, OffsetSpec.earliest()), (partition, earliest) -> {
            OffsetAndMetadata read = committed.get(partition);
            return Math.max(read == null ? 0 : read.offset(), requireNonNull(earliest));
        });
    }

    public Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        Map<TopicPartition, ListOffsetsResultInfo> found = call(admin ->
                admin.listOffsets(Maps.toMap(partitions, partition -> which)).all());
        return Maps.transformValues(found, ListOffsetsResultInfo::offset);
    }

    /** A later call opens a new client. */
    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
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
}
