package dev.seckill.selling.release;

import dev.seckill.common.id.Lane;
import dev.seckill.kafka.KafkaPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives each lane a listener of its own, so that an outage in one lane never holds up the other. */
@Configuration(proxyBeanMethods = false)
class ListenerConfiguration {
    @Bean
    OrderEventListener realOrderEventListener(ReleaseService releases, KafkaPublisher publisher) {
        return new OrderEventListener(Lane.REAL, releases, publisher);
    }

    @Bean
    OrderEventListener shadowOrderEventListener(ReleaseService releases, KafkaPublisher publisher) {
        return new OrderEventListener(Lane.SHADOW, releases, publisher);
    }
}
