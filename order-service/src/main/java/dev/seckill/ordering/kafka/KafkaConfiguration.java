package dev.seckill.ordering.kafka;

import dev.seckill.common.scheduling.KafkaListenerStarter;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.kafka.config.ContainerCustomizer;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;

/** Completes Boot's Spring Kafka set-up, whose properties are in {@code behind-the-gateway.yaml}. */
@Configuration(proxyBeanMethods = false)
class KafkaConfiguration {
    @Bean
    KafkaListenerStarter kafkaListenerStarter(KafkaListenerEndpointRegistry listeners) {
        return new KafkaListenerStarter(listeners);
    }

    /**
     * Runs the consumers on platform threads. Boot would use virtual threads, which would pin their few carriers on
     * Java 21.
     */
    @Bean
    ContainerCustomizer<Object, Object, ConcurrentMessageListenerContainer<Object, Object>> platformThreads() {
        return container -> container.getContainerProperties().setListenerTaskExecutor(null);
    }
}
