package dev.seckill.ordering.kafka;

import dev.seckill.common.id.Lane;
import dev.seckill.kafka.DeadLetters;
import dev.seckill.kafka.KafkaPublisher;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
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
        publisher.send(List.of(DeadLetters.of(lane, message.topic(), message.key(), message.value(), cause)));
        log.warn("Moved {}-{}@{} to the dead letters", message.topic(), message.partition(), message.offset());
    }
}
