package dev.seckill.kafka;

import static java.util.stream.Collectors.toSet;

import dev.seckill.common.problem.StoreUnavailableException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Node;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.kafka.autoconfigure.DefaultKafkaConsumerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.kafka.config.ContainerCustomizer;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;

/** Completes Boot's Spring Kafka set-up, whose properties are in {@code behind-the-gateway.yaml}. */
@AutoConfiguration
@Import({KafkaPublisher.class, KafkaAdminClient.class, KafkaLeaderReporter.class})
public class KafkaSupportAutoConfiguration {
    @Bean
    KafkaListenerStarter kafkaListenerStarter(KafkaListenerEndpointRegistry listeners) {
        return new KafkaListenerStarter(listeners);
    }

    @Bean
    StaleKafkaClients staleKafkaClients(KafkaAdmin settings) {
        return new StaleKafkaClients(() -> {
            try (Admin admin = Admin.create(settings.getConfigurationProperties())) {
                return StoreUnavailableException.await(
                                "Kafka", admin.describeCluster().nodes(), KafkaAdminClient.WAIT_MAX)
                        .stream()
                        .map(Node::id)
                        .collect(toSet());
            }
        });
    }

    @Bean
    DefaultKafkaConsumerFactoryCustomizer commitsWithNoLeaderEpoch() {
        return factory -> factory.addPostProcessor(new LeaderEpochRemover<>());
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
