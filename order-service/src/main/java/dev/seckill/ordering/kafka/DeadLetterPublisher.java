package dev.seckill.ordering.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Publishes messages that cannot be processed to the dead-letter topic. */
@Component
public class DeadLetterPublisher {
    private static final Logger log = LoggerFactory.getLogger(DeadLetterPublisher.class);

    private final KafkaPublisher publisher;

    DeadLetterPublisher(KafkaPublisher publisher) {
        this.publisher = publisher;
    }

    public void add(Lane lane, ConsumerRecord<String, byte[]> message, String cause) {
        var letter = new ProducerRecord<>(Topics.deadLetters(lane), message.key(), message.value());
        letter.headers()
                .add(Topics.SOURCE_HEADER, message.topic().getBytes(UTF_8))
                .add(Topics.CAUSE_HEADER, cause.getBytes(UTF_8));
        publisher.send(List.of(letter));
        log.warn("Moved {}-{}@{} to the dead letters", message.topic(), message.partition(), message.offset());
    }
}
