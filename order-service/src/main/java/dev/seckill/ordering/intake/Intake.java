package dev.seckill.ordering.intake;

import dev.seckill.common.loop.Loops;
import dev.seckill.common.message.Topics;
import dev.seckill.ordering.messaging.DeadLetters;
import dev.seckill.ordering.messaging.OrderTopics;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.stereotype.Component;

/** Keeps one consumer running for each order database, from when Kafka first answers. */
@Component
class Intake implements AutoCloseable {
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);

    private final List<KafkaMessageListenerContainer<String, byte[]>> consumers = new ArrayList<>();

    Intake(
            Shards shards,
            OrderTopics topics,
            ConsumerFactory<String, byte[]> factory,
            WriteOrders writeOrders,
            DeadLetters deadLetters,
            Loops loops) {
        for (DatabaseId database : shards.databases()) {
            String topic = Topics.claims(database.lane(), database.number());
            var properties = new ContainerProperties(topic);
            properties.setGroupId(Topics.readersOf(topic));
            properties.setAckMode(ContainerProperties.AckMode.MANUAL);
            // A paused consumer looks at the clock only between polls.
            properties.setPollTimeout(500);
            properties.setMessageListener(new ClaimListener(database, writeOrders, deadLetters));
            var consumer = new KafkaMessageListenerContainer<>(factory, properties);
            consumer.setBeanName("intake-" + database);
            consumers.add(consumer);
        }
        loops.every(CHECK_INTERVAL, "topics", () -> {
            topics.createMissing();
            consumers.forEach(KafkaMessageListenerContainer::start);
        });
    }

    @Override
    public void close() {
        consumers.forEach(consumer -> consumer.stop(false));
        consumers.forEach(KafkaMessageListenerContainer::stop);
    }
}
