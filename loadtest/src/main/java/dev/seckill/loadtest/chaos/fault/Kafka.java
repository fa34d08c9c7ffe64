package dev.seckill.loadtest.chaos.fault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.Sale;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;

/** The real lane's topics and consumer groups, as an operator's tools see them. */
final class Kafka implements AutoCloseable {

    static final String ORDER_EVENTS = "seckill.real.order-events";
    static final String DEAD_LETTERS = "seckill.real.dead-letters";

    private static final int WAIT_SECONDS = 30;

    private final Map<String, Object> settings;
    private final Admin admin;

    Kafka(LocalStack stack) {
        this.settings = Map.of("bootstrap.servers", stack.kafkaBootstrap());
        this.admin = Admin.create(settings);
    }

    static String claimsOf(Sale sale) {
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

    /** Kafka allows this only once the group has no members. */
    void rewind(String topic) {
        Scene.waitUntil(
                "the readers of " + topic + " had left", () -> members(topic).isEmpty());
        await(admin.alterConsumerGroupOffsets(readersOf(topic), offsets(topic, OffsetSpec.earliest()))
                .all());
    }

    /** The member of the group that has the partition of this key. */
    Optional<String> readerOf(String topic, String key) {
        List<TopicPartition> partitions = partitions(topic);
        var partition =
                new TopicPartition(topic, Utils.toPositive(Utils.murmur2(key.getBytes(UTF_8))) % partitions.size());
        return members(topic).stream()
                .filter(member -> member.assignment().topicPartitions().contains(partition))
                .map(MemberDescription::consumerId)
                .findFirst();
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

    private Map<TopicPartition, OffsetAndMetadata> offsets(String topic, OffsetSpec which) {
        var wanted = partitions(topic).stream().collect(toMap(partition -> partition, partition -> which));
        return await(admin.listOffsets(wanted).all()).entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        found -> new OffsetAndMetadata(found.getValue().offset())));
    }

    private List<TopicPartition> partitions(String topic) {
        return await(admin.describeTopics(List.of(topic)).allTopicNames()).values().stream()
                .flatMap(description -> description.partitions().stream())
                .map(partition -> new TopicPartition(topic, partition.partition()))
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
