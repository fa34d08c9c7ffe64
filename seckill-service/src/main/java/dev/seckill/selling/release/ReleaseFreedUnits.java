package dev.seckill.selling.release;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.loop.Trouble;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.OrderEvent;
import dev.seckill.common.message.Topics;
import dev.seckill.selling.feed.Placements;
import dev.seckill.selling.feed.StockLevels;
import dev.seckill.selling.queue.Producer;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.stock.Holds;
import dev.seckill.selling.stock.Stirrings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.listener.BatchAcknowledgingMessageListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.stereotype.Component;

/** Hears of orders that are freed, and puts their units back on sale. An outage is retried for ever. */
@Component
class ReleaseFreedUnits implements AutoCloseable {
    private static final Duration RETRY_AFTER = Duration.ofMillis(250);

    private final Redis redis;
    private final Placements placements;
    private final Holds holds;
    private final StockLevels levels;
    private final Producer producer;
    private final Stirrings stirrings;
    private final List<KafkaMessageListenerContainer<String, byte[]>> consumers = new ArrayList<>();

    ReleaseFreedUnits(
            Redis redis,
            Placements placements,
            Holds holds,
            StockLevels levels,
            Producer producer,
            Stirrings stirrings,
            ConsumerFactory<String, byte[]> kafka,
            Loops loops) {
        this.redis = redis;
        this.placements = placements;
        this.holds = holds;
        this.levels = levels;
        this.producer = producer;
        this.stirrings = stirrings;
        for (Lane lane : Lane.values()) {
            consumers.add(consumer(lane, kafka));
        }
        loops.every(
                Duration.ofSeconds(5),
                "release-consumers",
                () -> consumers.forEach(KafkaMessageListenerContainer::start));
    }

    @Override
    public void close() {
        consumers.forEach(KafkaMessageListenerContainer::stop);
    }

    private KafkaMessageListenerContainer<String, byte[]> consumer(Lane lane, ConsumerFactory<String, byte[]> kafka) {
        var trouble = new Trouble("release-" + lane.label());
        var events = new ContainerProperties(Topics.orderEvents(lane));
        events.setGroupId(Topics.readersOf(Topics.orderEvents(lane)));
        events.setPollTimeout(RETRY_AFTER.toMillis());
        events.setAckMode(ContainerProperties.AckMode.MANUAL);
        events.setMessageListener((BatchAcknowledgingMessageListener<String, byte[]>) (messages, offsets) -> {
            if (trouble.attempt(() -> release(lane, messages))) {
                requireNonNull(offsets).acknowledge();
            } else {
                requireNonNull(offsets).nack(0, RETRY_AFTER);
            }
        });
        var consumer = new KafkaMessageListenerContainer<>(kafka, events);
        consumer.setBeanName("release-" + lane.label());
        return consumer;
    }

    private void release(Lane lane, List<ConsumerRecord<String, byte[]>> messages) {
        List<OrderEvent> events = new ArrayList<>();
        List<ProducerRecord<String, byte[]>> unreadable = new ArrayList<>();
        for (ConsumerRecord<String, byte[]> message : messages) {
            try {
                Event.readOrderEvent(message.value()).ifPresent(events::add);
            } catch (RuntimeException e) {
                unreadable.add(Producer.deadLetter(lane, message.topic(), message.key(), message.value(), e));
            }
        }
        events.stream()
                .filter(OrderEvent::unitsFreed)
                .collect(groupingBy(OrderEvent::saleId))
                .forEach((saleId, freed) -> placements.find(lane, saleId).ifPresent(sale -> {
                    redis.forEach(freed, order -> holds.release(sale, order.claimant(), order.orderId()));
                    // Before the offset is committed, so that a crash cannot leave the gateways saying "sold out".
                    levels.publish(sale);
                    stirrings.stir(sale);
                }));
        producer.send(unreadable);
    }
}
