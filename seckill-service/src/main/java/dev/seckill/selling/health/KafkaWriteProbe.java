package dev.seckill.selling.health;

import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import dev.seckill.kafka.KafkaLeaderReporter;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.stereotype.Component;

/** Writes to Kafka, because a cluster that has too few replicas in sync still answers every question. */
@Component
class KafkaWriteProbe implements AutoCloseable {
    private final KafkaTemplate<String, byte[]> kafka;
    private final KafkaLeaderReporter leaders;

    KafkaWriteProbe(ProducerFactory<String, byte[]> producers, KafkaLeaderReporter leaders) {
        this.leaders = leaders;
        // The usual producer retries until its time is up, and then reports the timeout instead of Kafka's reason.
        this.kafka = new KafkaTemplate<>(
                producers, Map.of(ProducerConfig.RETRIES_CONFIG, 1, ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false));
        kafka.setProducerListener(null);
    }

    /** Writes an empty message to each partition of the health topic, since the partitions are on different brokers. */
    void write(Lane lane) {
        String topic = Topics.health(lane);
        leaders.reportProducer("the health check's producer", kafka, Set.of(topic));
        CompletableFuture.allOf(kafka.partitionsFor(topic).stream()
                        .map(partition -> kafka.send(topic, partition.partition(), "", new byte[0]))
                        .toArray(CompletableFuture[]::new))
                .join();
    }

    @Override
    public void close() {
        kafka.destroy();
    }
}
