package dev.seckill.selling.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.StoreUnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Component;

/** Publishes messages to Kafka. */
@Component
public class KafkaPublisher {
    private static final Duration ACK_WAIT_MAX = Duration.ofSeconds(4);

    private final KafkaTemplate<String, byte[]> kafka;
    private final KafkaLeaderReporter leaders;

    KafkaPublisher(KafkaTemplate<String, byte[]> kafka, KafkaLeaderReporter leaders) {
        this.kafka = kafka;
        this.leaders = leaders;
    }

    public static ProducerRecord<String, byte[]> deadLetter(
            Lane lane, String sourceTopic, @Nullable String key, byte @Nullable [] message, Exception cause) {
        var letter = new ProducerRecord<>(Topics.deadLetters(lane), key, message);
        letter.headers().add(Topics.SOURCE_HEADER, sourceTopic.getBytes(UTF_8));
        letter.headers()
                .add(
                        Topics.CAUSE_HEADER,
                        String.valueOf(Throwables.getRootCause(cause).getMessage())
                                .getBytes(UTF_8));
        return letter;
    }

    /** Sends the messages, and returns where they are stored once Kafka has acknowledged all of them. */
    @CanIgnoreReturnValue
    public List<RecordMetadata> send(List<ProducerRecord<String, byte[]>> messages) {
        if (messages.isEmpty()) {
            return List.of();
        }
        try {
            // This uses the template's producer directly, because the template would add three futures to each claim.
            List<Future<RecordMetadata>> acks = kafka.execute(producer -> messages.stream()
                    .map(message -> failFast(producer.send(message, (stored, failure) -> {})))
                    .toList());
            return requireNonNull(acks).stream()
                    .map(ack -> StoreUnavailableException.await("Kafka", ack, ACK_WAIT_MAX))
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
