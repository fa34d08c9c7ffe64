package dev.seckill.loadtest.fault.injection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.store.StoredSale;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;

/** Reads and changes the real lane's topics and consumer groups, as an operator's tools would. */
final class KafkaAdmin implements AutoCloseable {

    static final String ORDER_EVENTS = "seckill.real.order-events";
    static final String DEAD_LETTERS = "seckill.real.dead-letters";

    private static final int WAIT_SECONDS = 30;

    /** A request to a frozen broker must end soon enough to be repeated on another. */
    private static final int REQUEST_TIMEOUT_MILLIS = 4_000;

    private final Map<String, Object> settings;
    private final Admin admin;

    KafkaAdmin(LocalStack stack) {
        this(stack.kafkaBootstrap());
    }

    KafkaAdmin(String bootstrap) {
        this.settings = Map.of("bootstrap.servers", bootstrap, "request.timeout.ms", REQUEST_TIMEOUT_MILLIS);
        this.admin = Admin.create(settings);
    }

    static String claimsOf(StoredSale sale) {
        return "seckill.real.claims-" + sale.database();
    }

    void send(String topic, String key, List<byte[]> values) {
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
            values.forEach(value -> await(producer.send(new ProducerRecord<>(topic, key, value))));
        }
    }

    long messagesIn(String topic) {
        return offsets(topic, OffsetSpec.latest()).values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    long messagesRead(String topic) {
        return await(admin.listConsumerGroupOffsets(readersOf(topic)).partitionsToOffsetAndMetadata()).values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    /** Resets the group's offsets to the beginning, which Kafka allows only once the group has no members. */
    void rewind(String topic) {
        FaultContext.waitUntil(
                "the readers of " + topic + " had left", () -> members(topic).isEmpty());
        await(admin.alterConsumerGroupOffsets(readersOf(topic), offsets(topic, OffsetSpec.earliest()))
                .all());
    }

    /** Returns the consumer that is assigned the partition of this key. */
    Optional<String> readerOf(String topic, String key) {
        var partition = new TopicPartition(topic, partitionOf(topic, key).partition());
        return members(topic).stream()
                .filter(member -> member.assignment().topicPartitions().contains(partition))
                .map(MemberDescription::consumerId)
                .findFirst();
    }

    TopicPartitionInfo claimsPartitionOf(StoredSale sale) {
        return partitionOf(claimsOf(sale), sale.id());
    }

    boolean everyReplicaIsInSync() {
        return describe(allTopics()).stream()
                .allMatch(partition ->
                        partition.isr().size() == partition.replicas().size());
    }

    /** Makes one broker the preferred leader of every partition, and returns whether it leads them all by now. */
    boolean moveLeadersTo(int broker) {
        Map<TopicPartition, Optional<NewPartitionReassignment>> moves = new HashMap<>();
        await(admin.describeTopics(allTopics()).allTopicNames()).forEach((topic, description) -> {
            for (TopicPartitionInfo partition : description.partitions()) {
                if (partition.leader() == null || partition.leader().id() != broker) {
                    List<Integer> replicas = partition.replicas().stream()
                            .map(Node::id)
                            .sorted(comparing(id -> id != broker))
                            .toList();
                    moves.put(
                            new TopicPartition(topic, partition.partition()),
                            Optional.of(new NewPartitionReassignment(replicas)));
                }
            }
        });
        if (!moves.isEmpty()) {
            await(admin.alterPartitionReassignments(moves).all());
            await(admin.electLeaders(ElectionType.PREFERRED, moves.keySet()).partitions());
        }
        return moves.isEmpty();
    }

    Collection<MemberDescription> members(String topic) {
        return await(admin.describeConsumerGroups(List.of(readersOf(topic))).all()).values().stream()
                .flatMap(group -> group.members().stream())
                .toList();
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private Collection<String> allTopics() {
        return await(
                admin.listTopics(new ListTopicsOptions().listInternal(true)).names());
    }

    private Map<TopicPartition, OffsetAndMetadata> offsets(String topic, OffsetSpec which) {
        var wanted = partitions(topic).stream().collect(toMap(partition -> partition, partition -> which));
        return await(admin.listOffsets(wanted).all()).entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        found -> new OffsetAndMetadata(found.getValue().offset())));
    }

    private List<TopicPartition> partitions(String topic) {
        return describe(List.of(topic)).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
    }

    private TopicPartitionInfo partitionOf(String topic, String key) {
        List<TopicPartitionInfo> partitions = describe(List.of(topic));
        return partitions.get(Utils.toPositive(Utils.murmur2(key.getBytes(UTF_8))) % partitions.size());
    }

    private List<TopicPartitionInfo> describe(Collection<String> topics) {
        return await(admin.describeTopics(topics).allTopicNames()).values().stream()
                .flatMap(description -> description.partitions().stream())
                .toList();
    }

    private static String readersOf(String topic) {
        return topic + ".readers";
    }

    private static <T> T await(Future<T> reply) {
        try {
            return reply.get(WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new LauncherException("Kafka did not do as asked: " + e, e);
        } catch (InterruptedException e) {
            throw LauncherException.interrupted(e);
        }
    }
}
