package dev.seckill.ordering.event.delivery;

import static java.util.Objects.requireNonNull;

import com.standardwebhooks.Webhook;
import dev.seckill.common.id.Lane;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.common.trace.Tracing;
import dev.seckill.ordering.event.EventProperties;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.signing.WebhookKeys;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.Environment;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.stereotype.Component;

/**
 * Sets up the delivery of events for each lane that has a URL. Its listeners have a consumer group of their own, so a
 * receiver that is down holds up nothing but its own deliveries.
 */
@Component
class EventDelivery implements SmartLifecycle, AutoCloseable {
    private static final Duration STOP_WAIT = Duration.ofSeconds(3);

    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("event-timeouts").daemon().factory());
    private final List<EventDeliveryListener> listeners = new ArrayList<>();
    private final List<ShopEventClient> clients = new ArrayList<>();
    private final KafkaListenerEndpointRegistry containers;
    private volatile boolean running;

    EventDelivery(
            EventProperties properties,
            Environment environment,
            ObjectProvider<EventDeliveryListener> newListeners,
            KafkaListenerEndpointRegistry containers,
            FailedEventService failed,
            LostEventService lost,
            Tracing tracing,
            OrderDatabases databases,
            BackgroundWorkers workers,
            Clock clock) {
        this.containers = containers;
        timer.setRemoveOnCancelPolicy(true);
        for (Lane lane : Lane.values()) {
            properties.urlOf(lane).ifPresent(url -> {
                List<Webhook> keys = lane == Lane.REAL
                        ? WebhookKeys.named("SECKILL_EVENTS_SECRET", environment)
                        : WebhookKeys.ofShadowLane(environment);
                var client = new ShopEventClient(url, keys, timer, clock);
                clients.add(client);
                listeners.add(newListeners.getObject(lane, client, failed, lost, tracing, properties.concurrency()));
                int retriesAtOnce = Math.ceilDiv(properties.concurrency(), 2);
                databases
                        .databases(lane)
                        .forEach(
                                database -> new FailedEventRetryTask(database, client, failed, retriesAtOnce, workers));
            });
        }
    }

    @Override
    public void start() {
        running = true;
    }

    /** This runs before the consumers stop, so that they can still commit the offsets of the deliveries that finish now. */
    @Override
    public void stop() {
        running = false;
        listeners.forEach(listener -> requireNonNull(containers.getListenerContainer(listener.group()))
                .pause());
        listeners.forEach(listener -> listener.stop(STOP_WAIT));
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public void close() {
        clients.forEach(ShopEventClient::close);
        timer.shutdown();
    }
}
