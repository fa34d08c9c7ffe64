package dev.seckill.gateway.limit;

import com.google.common.base.Ticker;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class LimitConfiguration {
    /** The limits run on monotonic time, so that a correction of the system clock neither empties nor fills a bucket. */
    @Bean
    Ticker ticker() {
        return Ticker.systemTicker();
    }
}
