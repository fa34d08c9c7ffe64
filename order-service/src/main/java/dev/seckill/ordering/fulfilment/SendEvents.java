package dev.seckill.ordering.fulfilment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.standardwebhooks.Webhook;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.loop.Trouble;
import dev.seckill.common.message.Topics;
import dev.seckill.common.settings.HttpUrls;
import dev.seckill.ordering.signing.WebhookKeys;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.listener.BatchAcknowledgingMessageListener;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Sends the events to the shop's URL, if one is set. It reads the topic as a group of its own, so a receiver that is
 * dead holds up nothing but its own deliveries.
 */
@Component
class SendEvents implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofMillis(500);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(30);

    /** Few enough that a slow receiver cannot keep the consumer from polling for Kafka's five minutes. */
    private static final String EVENTS_PER_POLL = "20";

    private final List<KafkaMessageListenerContainer<String, byte[]>> consumers = new ArrayList<>();

    SendEvents(Environment environment, ConsumerFactory<String, byte[]> kafka, Loops loops) {
        for (Lane lane : Lane.values()) {
            String setting = lane == Lane.REAL ? "seckill.events.url" : "seckill.events.shadow-url";
            String url = environment.getProperty(setting, "");
            if (!url.isEmpty()) {
                URI receiver = HttpUrls.parse(setting, url);
                List<Webhook> keys = lane == Lane.REAL
                        ? WebhookKeys.named("SECKILL_EVENTS_SECRET", environment)
                        : WebhookKeys.ofShadowLane(environment);
                consumers.add(consumer(lane, new EventReceiver(receiver, keys), kafka));
            }
        }
        loops.every(
                Duration.ofSeconds(5), "event-senders", () -> consumers.forEach(KafkaMessageListenerContainer::start));
    }

    @Override
    public void close() {
        consumers.forEach(KafkaMessageListenerContainer::stop);
    }

    private static KafkaMessageListenerContainer<String, byte[]> consumer(
            Lane lane, EventReceiver receiver, ConsumerFactory<String, byte[]> kafka) {
        var events = new ContainerProperties(Topics.orderEvents(lane));
        events.setGroupId(Topics.sendersOf(Topics.orderEvents(lane)));
        events.getKafkaConsumerProperties().setProperty("max.poll.records", EVENTS_PER_POLL);
        events.setPollTimeout(FIRST_RETRY.toMillis());
        events.setAckMode(ContainerProperties.AckMode.MANUAL);
        events.setMessageListener(new Sender(receiver, new Trouble("send-events-" + lane.label())));
        var consumer = new KafkaMessageListenerContainer<>(kafka, events);
        consumer.setBeanName("send-events-" + lane.label());
        return consumer;
    }

    private static final class Sender implements BatchAcknowledgingMessageListener<String, byte[]> {
        private final EventReceiver receiver;
        private final Trouble trouble;
        private Duration retryAfter = FIRST_RETRY;

        Sender(EventReceiver receiver, Trouble trouble) {
            this.receiver = receiver;
            this.trouble = trouble;
        }

        @Override
        public void onMessage(List<ConsumerRecord<String, byte[]>> messages, @Nullable Acknowledgment offsets) {
            for (int i = 0; i < messages.size(); i++) {
                byte[] message = messages.get(i).value();
                if (!trouble.attempt(() ->
                        idOf(message).ifPresent(id -> receiver.deliver(id, new String(message, UTF_8))))) {
                    requireNonNull(offsets).nack(i, retryAfter);
                    retryAfter = Collections.min(List.of(retryAfter.multipliedBy(2), LONGEST_RETRY));
                    return;
                }
                retryAfter = FIRST_RETRY;
            }
            requireNonNull(offsets).acknowledge();
        }

        /** Empty for a message that is no event. The seckill service, which reads them too, makes it a dead letter. */
        private static Optional<String> idOf(byte @Nullable [] message) {
            try {
                return Optional.of(Json.read(message, JsonNode.class)
                                .path("eventId")
                                .asString(""))
                        .filter(id -> id.matches("[\\w-]+"));
            } catch (JacksonException | IllegalArgumentException unreadable) {
                return Optional.empty();
            }
        }
    }
}
