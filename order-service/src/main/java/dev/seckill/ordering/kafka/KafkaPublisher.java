package dev.seckill.ordering.kafka;

import static java.util.stream.Collectors.toSet;

import dev.seckill.common.problem.StoreUnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Component;

/** Sends messages and waits until Kafka has acknowledged every one. */
@Component
public class KafkaPublisher {
    /** This is shorter than the idle time after which MySQL would drop the outbox's transaction. */
    public static final Duration WAIT_MAX = Duration.ofSeconds(4);

    private final KafkaTemplate<String, byte[]> kafka;
    private final KafkaLeaderReporter leaders;

    KafkaPublisher(KafkaTemplate<String, byte[]> kafka, KafkaLeaderReporter leaders) {
        this.kafka = kafka;
        this.leaders = leaders;
    }

    public void send(List<ProducerRecord<String, byte[]>> messages) {
        try {
            CompletableFuture<?>[] acks = messages.stream().map(kafka::send).toArray(CompletableFuture[]::new);
            StoreUnavailableException.await("Kafka", CompletableFuture.allOf(acks), WAIT_MAX);
        } catch (KafkaException | org.springframework.kafka.KafkaException e) {
            throw new StoreUnavailableException("Kafka", e);
        } catch (StoreUnavailableException e) {
            leaders.reportProducer(
                    "the producer",
                    kafka,
                    messages.stream().map(ProducerRecord::topic).collect(toSet()));
            throw e;
        }
    }
}
