package dev.seckill.ordering.messaging;

import com.google.common.base.Suppliers;
import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.ordering.shard.DatabaseId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.springframework.kafka.core.KafkaAdmin;

/** Creates the topics that are missing. This service does it, because only it knows the order databases. */
public final class OrderTopics implements AutoCloseable {
    private final Supplier<Admin> admin;
    private final List<NewTopic> topics = new ArrayList<>();
    private volatile boolean connected;

    public OrderTopics(KafkaAdmin kafka, List<DatabaseId> databases, int partitions) {
        this.admin = Suppliers.memoize(() -> Admin.create(kafka.getConfigurationProperties()));
        for (DatabaseId database : databases) {
            topics.add(topic(Topics.claims(database.lane(), database.number()), partitions));
        }
        for (Lane lane : Lane.values()) {
            topics.add(topic(Topics.orderEvents(lane), partitions));
            // A dead letter may be an order that someone is owed, so it waits for an operator however long that takes.
            topics.add(topic(Topics.deadLetters(lane), 1).configs(Map.of("retention.ms", "-1")));
        }
    }

    public void createMissing() {
        Admin kafka = admin.get();
        connected = true;
        Set<String> existing =
                StoreUnavailable.await("Kafka", kafka.listTopics().names(), Publisher.WAIT_MAX);
        List<NewTopic> missing = topics.stream()
                .filter(topic -> !existing.contains(topic.name()))
                .toList();
        StoreUnavailable.await("Kafka", kafka.createTopics(missing).all(), Publisher.WAIT_MAX);
    }

    @Override
    public void close() {
        if (connected) {
            admin.get().close(Duration.ZERO);
        }
    }

    /** With as many replicas as the broker's own default says. */
    private static NewTopic topic(String name, int partitions) {
        return new NewTopic(name, Optional.of(partitions), Optional.empty());
    }
}
