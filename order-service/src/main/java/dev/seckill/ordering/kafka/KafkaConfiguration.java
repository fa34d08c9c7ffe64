package dev.seckill.ordering.kafka;

import static java.util.stream.Collectors.toSet;

import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.scheduling.KafkaListenerStarter;
import dev.seckill.common.scheduling.OffsetCommits;
import dev.seckill.common.scheduling.StaleKafkaClients;
import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Node;
import org.springframework.boot.kafka.autoconfigure.DefaultKafkaConsumerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.kafka.config.ContainerCustomizer;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;

/** Completes Boot's Spring Kafka set-up, whose properties are in {@code behind-the-gateway.yaml}. */
@Configuration(proxyBeanMethods = false)
class KafkaConfiguration {
    @Bean
    KafkaListenerStarter kafkaListenerStarter(KafkaListenerEndpointRegistry listeners) {
        return new KafkaListenerStarter(listeners);
    }

    @Bean
    StaleKafkaClients staleKafkaClients(KafkaAdmin settings) {
        return new StaleKafkaClients(() -> {
            try (Admin admin = Admin.create(settings.getConfigurationProperties())) {
                return StoreUnavailableException.await(
                                "Kafka", admin.describeCluster().nodes(), Duration.ofSeconds(4))
                        .stream()
                        .map(Node::id)
                        .collect(toSet());
            }
        });
    }

    @Bean
    DefaultKafkaConsumerFactoryCustomizer commitsWithNoLeaderEpoch() {
        return factory -> factory.addPostProcessor(consumer -> OffsetCommits.changing(
                consumer, OffsetAndMetadata.class, offset -> new OffsetAndMetadata(offset.offset())));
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
