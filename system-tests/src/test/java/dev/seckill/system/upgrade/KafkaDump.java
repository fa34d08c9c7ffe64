package dev.seckill.system.upgrade;

import static dev.seckill.system.support.Checks.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Kafka's topics, messages and committed offsets. Messages are loaded with a new time, or retention would drop them. */
final class KafkaDump {
    private static final String TOPICS = "topics.jsonl";
    private static final String MESSAGES = "messages.jsonl";
    private static final String OFFSETS = "offsets.jsonl";

    record Topic(String name, int partitions, Map<String, String> settings) {}

    record Message(String topic, int partition, long offset, String key, Map<String, String> headers, String value) {}

    record Offset(String group, String topic, int partition, long offset, String metadata) {}

    private KafkaDump() {}

    static KafkaProducer<String, String> producer(LocalStack stack) {
        return new KafkaProducer<>(settings(stack), new StringSerializer(), new StringSerializer());
    }

    static void save(LocalStack stack, Path folder) throws IOException, ExecutionException, InterruptedException {
        Files.createDirectories(folder);
        try (Admin admin = Admin.create(settings(stack))) {
            List<Topic> topics = topics(admin);
            JsonLines.write(folder.resolve(TOPICS), topics);
            JsonLines.write(folder.resolve(MESSAGES), messages(stack, topics));
            JsonLines.write(folder.resolve(OFFSETS), offsets(admin));
        }
    }

    static void load(Path folder, LocalStack stack) throws IOException, ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(settings(stack));
                var producer = producer(stack)) {
            admin.createTopics(JsonLines.read(folder.resolve(TOPICS), Topic.class).stream()
                            .map(topic ->
                                    new NewTopic(topic.name(), topic.partitions(), (short) 1).configs(topic.settings()))
                            .toList())
                    .all()
                    .get();
            for (Message message : JsonLines.read(folder.resolve(MESSAGES), Message.class)) {
                var sent = new ProducerRecord<>(message.topic(), message.partition(), message.key(), message.value());
                message.headers().forEach((name, value) -> sent.headers().add(name, value.getBytes(UTF_8)));
                assertThat(producer.send(sent).get().offset()).isEqualTo(message.offset());
            }
            for (Offset offset : JsonLines.read(folder.resolve(OFFSETS), Offset.class)) {
                var partition = new TopicPartition(offset.topic(), offset.partition());
                var committed = new OffsetAndMetadata(offset.offset(), offset.metadata());
                admin.alterConsumerGroupOffsets(offset.group(), Map.of(partition, committed))
                        .all()
                        .get();
            }
        }
    }

    private static List<Topic> topics(Admin admin) throws ExecutionException, InterruptedException {
        List<Topic> topics = new ArrayList<>();
        var names = new TreeSet<>(admin.listTopics().names().get());
        var descriptions = admin.describeTopics(names).allTopicNames().get();
        for (String name : names) {
            var resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
            Map<String, String> settings = new TreeMap<>();
            admin.describeConfigs(List.of(resource)).all().get().get(resource).entries().stream()
                    .filter(entry -> entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)
                    .forEach(entry -> settings.put(entry.name(), entry.value()));
            topics.add(new Topic(name, descriptions.get(name).partitions().size(), settings));
        }
        return topics;
    }

    private static List<Message> messages(LocalStack stack, List<Topic> topics) {
        List<TopicPartition> partitions = topics.stream()
                .flatMap(topic -> IntStream.range(0, topic.partitions())
                        .mapToObj(number -> new TopicPartition(topic.name(), number)))
                .toList();
        List<Message> messages = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(settings(stack), new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            eventually().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(read -> messages.add(messageOf(read)));
                return partitions.stream().allMatch(partition -> consumer.position(partition) >= ends.get(partition));
            });
        }
        messages.sort(comparing(Message::topic).thenComparingInt(Message::partition));
        return messages;
    }

    private static Message messageOf(ConsumerRecord<String, String> read) {
        Map<String, String> headers = new TreeMap<>();
        read.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
        return new Message(read.topic(), read.partition(), read.offset(), read.key(), headers, read.value());
    }

    private static List<Offset> offsets(Admin admin) throws ExecutionException, InterruptedException {
        List<Offset> offsets = new ArrayList<>();
        for (GroupListing group : admin.listGroups().all().get()) {
            admin.listConsumerGroupOffsets(group.groupId())
                    .partitionsToOffsetAndMetadata()
                    .get()
                    .forEach((partition, at) -> offsets.add(new Offset(
                            group.groupId(), partition.topic(), partition.partition(), at.offset(), at.metadata())));
        }
        offsets.sort(comparing(Offset::group).thenComparingInt(Offset::partition));
        return offsets;
    }

    private static Map<String, Object> settings(LocalStack stack) {
        return Map.of("bootstrap.servers", stack.kafkaBootstrap());
    }
}
