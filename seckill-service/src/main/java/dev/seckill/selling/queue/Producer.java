package dev.seckill.selling.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.StoreUnavailable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Component;

/** Hands messages to Kafka. */
@Component
public class Producer {
    private static final Duration ACK_WAIT_MAX = Duration.ofSeconds(4);

    private final KafkaTemplate<String, byte[]> kafka;

    Producer(KafkaTemplate<String, byte[]> kafka) {
        this.kafka = kafka;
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

    /** Returns when every message is acknowledged. */
    public void send(List<ProducerRecord<String, byte[]>> messages) {
        if (messages.isEmpty()) {
            return;
        }
        // The plain producer: the template would add an observation and three futures to each claim.
        try (var producer = kafka.getProducerFactory().createProducer()) {
            List<Future<RecordMetadata>> acks = new ArrayList<>(messages.size());
            for (ProducerRecord<String, byte[]> message : messages) {
                Future<RecordMetadata> ack = producer.send(message, (stored, failure) -> {});
                if (ack.isDone()) {
                    // A send that cannot reach the broker blocks before it fails, and so would each one after it.
                    StoreUnavailable.await("Kafka", ack, ACK_WAIT_MAX);
                }
                acks.add(ack);
            }
            acks.forEach(ack -> StoreUnavailable.await("Kafka", ack, ACK_WAIT_MAX));
        } catch (KafkaException e) {
            throw new StoreUnavailable("Kafka", e);
        }
    }
}
