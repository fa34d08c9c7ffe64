package dev.seckill.common;

import dev.seckill.common.caller.CallerHeaderCodec;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.metrics.ActuatorConfiguration;
import dev.seckill.common.scheduling.SchedulingConfiguration;
import dev.seckill.common.trace.TracingConfiguration;
import dev.seckill.common.web.BackendWebConfiguration;
import java.time.Clock;
import java.time.ZoneOffset;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;

/** The beans that every service needs. It goes before Boot's own auto-configuration, whose defaults it replaces. */
@AutoConfiguration
@AutoConfigureOrder(Ordered.HIGHEST_PRECEDENCE)
@Import({SchedulingConfiguration.class, ActuatorConfiguration.class, TracingConfiguration.class})
public class SeckillAutoConfiguration {
    /**
     * The clock ticks in milliseconds, as MySQL stores times, so that a time in a reply equals the time that is read
     * back.
     */
    @Bean
    Clock clock() {
        return Clock.tickMillis(ZoneOffset.UTC);
    }

    @Bean
    CallerHeaderCodec callerHeaderCodec(Environment environment) {
        return new CallerHeaderCodec(Secret.named("SECKILL_INTERNAL_SECRET", environment));
    }

    /** It is nested because the gateway, which has no Spring MVC, could not load the class that it imports. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    @Import(BackendWebConfiguration.class)
    static class Backend {}
}
