package dev.seckill.ordering.kafka;

import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import dev.seckill.kafka.KafkaAdminClient;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.NewTopic;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Creates the topics that are missing. This service does it, because only it knows the order databases. Spring's {@code
 * KafkaAdmin} would also add partitions to an existing topic, which would break the order of a sale's messages.
 */
@Component
class TopicCreator {
    private static final int USUAL_REPLICAS = 3;
    private static final Duration HEALTH_RETENTION = Duration.ofHours(1);

    private final KafkaAdminClient kafka;
    private final OrderDatabases databases;
    private final TopicProperties properties;

    TopicCreator(KafkaAdminClient kafka, OrderDatabases databases, TopicProperties properties) {
        this.kafka = kafka;
        this.databases = databases;
        this.properties = properties;
    }

    @Scheduled(fixedDelayString = "2s")
    void createMissing() {
        Set<String> existing = kafka.call(admin -> admin.listTopics().names());
        List<NewTopic> missing = policies().stream()
                .filter(topic -> !existing.contains(topic.name()))
                .map(TopicPolicy::toNewTopic)
                .toList();
        kafka.call(admin -> admin.createTopics(missing).all());
    }

    List<TopicPolicy> policies() {
        int partitions = properties.topicPartitions();
        int replicas = replicas();
        long retention = properties.topicRetention().toMillis();
        List<TopicPolicy> topics = new ArrayList<>();
        for (DatabaseId database : databases.databases()) {
            topics.add(new TopicPolicy(
                    Topics.claims(database.lane(), database.number()), partitions, replicas, retention));
        }
        for (Lane lane : Lane.values()) {
            topics.add(new TopicPolicy(Topics.orderEvents(lane), partitions, replicas, retention));
            topics.add(new TopicPolicy(Topics.health(lane), partitions, replicas, HEALTH_RETENTION.toMillis()));
            // A dead letter may be an order that someone is owed, so it waits for an operator however long that takes.
            topics.add(new TopicPolicy(Topics.deadLetters(lane), 1, replicas, TopicPolicy.UNLIMITED));
        }
        return topics;
    }

    private int replicas() {
        Integer chosen = properties.topicReplicas();
        return chosen != null
                ? chosen
                : Math.min(
                        USUAL_REPLICAS,
                        kafka.call(admin -> admin.describeCluster().nodes()).size());
    }
}
