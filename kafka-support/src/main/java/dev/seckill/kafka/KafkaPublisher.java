package dev.seckill.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.StoreUnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.springframework.kafka.core.KafkaTemplate;

/** Publishes messages to Kafka. */
public class KafkaPublisher {
    /** This is shorter than the idle time after which MySQL would drop the event outbox's transaction. */
    private static final Duration ACK_WAIT_MAX = Duration.ofSeconds(4);

    private final KafkaTemplate<String, byte[]> kafka;
    private final KafkaLeaderReporter leaders;

    KafkaPublisher(KafkaTemplate<String, byte[]> kafka, KafkaLeaderReporter leaders) {
        this.kafka = kafka;
        this.leaders = leaders;
    }

    /** Sends the messages, and returns where they are stored once Kafka has acknowledged all of them. */
    @CanIgnoreReturnValue
    public List<RecordMetadata> send(List<ProducerRecord<String, byte[]>> messages) {
        if (messages.isEmpty()) {
            return List.of();
        }
        try {
            // This uses the template's producer directly, because the template would add three futures to each message.
            List<Future<RecordMetadata>> acks = kafka.execute(producer -> messages.stream()
                    .map(message -> failFast(producer.send(message, (stored, failure) -> {})))
                    .toList());
            Stopwatch waited = Stopwatch.createStarted();
            return requireNonNull(acks).stream()
                    .map(ack -> StoreUnavailableException.await("Kafka", ack, ACK_WAIT_MAX.minus(waited.elapsed())))
                    .toList();
        } catch (KafkaException e) {
            throw new StoreUnavailableException("Kafka", e);
        } catch (StoreUnavailableException e) {
            leaders.reportProducer(
                    "the producer",
                    kafka,
                    messages.stream().map(ProducerRecord::topic).collect(toSet()));
            throw e;
        }
    }

    /**
     * Throws at once if the send has already failed. A send that cannot reach the broker blocks before it fails, and so
     * would each later one.
     */
    private static Future<RecordMetadata> failFast(Future<RecordMetadata> ack) {
        if (ack.isDone()) {
            StoreUnavailableException.await("Kafka", ack, ACK_WAIT_MAX);
        }
        return ack;
    }
}
