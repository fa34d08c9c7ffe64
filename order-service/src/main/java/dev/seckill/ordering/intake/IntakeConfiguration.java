package dev.seckill.ordering.intake;

import dev.seckill.ordering.kafka.DeadLetterPublisher;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.trace.OrderTraces;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class IntakeConfiguration {
    /** Each order database has a topic and a listener of its own, so that one that is down holds up only its own claims. */
    @Bean
    InitializingBean claimListeners(
            ObjectProvider<ClaimListener> listeners,
            OrderDatabases databases,
            IntakeService intake,
            DeadLetterPublisher deadLetters,
            OrderTraces traces) {
        return () ->
                databases.databases().forEach(database -> listeners.getObject(database, intake, deadLetters, traces));
    }
}
