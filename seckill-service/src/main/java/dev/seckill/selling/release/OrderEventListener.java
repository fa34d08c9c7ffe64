package dev.seckill.selling.release;

import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.OrderEvent;
import dev.seckill.common.message.Topics;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.kafka.DeadLetters;
import dev.seckill.kafka.KafkaPublisher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.support.Acknowledgment;

/** Reads one lane's order events, to release the units of the orders that were freed. An outage is retried for ever. */
public class OrderEventListener {
    private static final Duration RETRY_AFTER = Duration.ofMillis(250);

    private final Lane lane;
    private final ReleaseService releases;
    private final KafkaPublisher publisher;
    private final FailureLogger failures;

    OrderEventListener(Lane lane, ReleaseService releases, KafkaPublisher publisher) {
        this.lane = lane;
        this.releases = releases;
        this.publisher = publisher;
        this.failures = new FailureLogger("release-" + lane.label());
    }

    public String topic() {
        return Topics.orderEvents(lane);
    }

    public String group() {
        return Topics.readersOf(topic());
    }

    @KafkaListener(id = "#{__listener.group()}", topics = "#{__listener.topic()}")
    void onEvents(List<ConsumerRecord<String, byte[]>> messages, Acknowledgment offsets) {
        if (failures.attempt(() -> release(messages))) {
            offsets.acknowledge();
        } else {
            offsets.nack(0, RETRY_AFTER);
        }
    }

    private void release(List<ConsumerRecord<String, byte[]>> messages) {
        List<OrderEvent> events = new ArrayList<>();
        List<ProducerRecord<String, byte[]>> unreadable = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> message : messages) {
            try {
                Event.readFreeing(message.value()).ifPresent(events::add);
            } catch (RuntimeException e) {
                unreadable.add(DeadLetters.of(lane, message.topic(), message.key(), message.value(), e));
            }
        }
        releases.release(lane, events);
        publisher.send(unreadable);
    }
}
