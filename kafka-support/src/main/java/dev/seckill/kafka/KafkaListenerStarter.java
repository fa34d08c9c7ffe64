package dev.seckill.kafka;

import dev.seckill.common.problem.StoreUnavailableException;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * Starts the {@code @KafkaListener} methods, and tries again until it succeeds. Spring would start them with the context, and
 * would stop the service if the broker's name does not resolve yet.
 */
final class KafkaListenerStarter {

    private final SmartLifecycle listeners;

    KafkaListenerStarter(SmartLifecycle listeners) {
        this.listeners = listeners;
    }

    @Scheduled(fixedDelayString = "1s")
    void startListeners() {
        try {
            listeners.start();
        } catch (RuntimeException e) {
            // A container that failed to start still counts as running until it is stopped.
            listeners.stop();
            throw new StoreUnavailableException("Kafka", e);
        }
    }
}
