package dev.seckill.ordering.messaging;

import dev.seckill.common.problem.StoreUnavailable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Component;

/** Sends messages and waits until Kafka has acknowledged every one. */
@Component
public class Publisher {
    /** Shorter than the silence for which MySQL would drop the outbox's transaction. */
    public static final Duration WAIT_MAX = Duration.ofSeconds(4);

    private final KafkaTemplate<String, byte[]> kafka;

    Publisher(KafkaTemplate<String, byte[]> kafka) {
        this.kafka = kafka;
    }

    public void send(List<ProducerRecord<String, byte[]>> messages) {
        try {
            CompletableFuture<?>[] acks = messages.stream().map(kafka::send).toArray(CompletableFuture[]::new);
            StoreUnavailable.await("Kafka", CompletableFuture.allOf(acks), WAIT_MAX);
        } catch (KafkaException | org.springframework.kafka.KafkaException e) {
            throw new StoreUnavailable("Kafka", e);
        }
    }
}
