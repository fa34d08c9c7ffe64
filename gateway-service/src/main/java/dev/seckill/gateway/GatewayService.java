package dev.seckill.gateway;

import dev.seckill.common.caller.CallerSeal;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.metrics.Metrics;
import dev.seckill.gateway.admission.sentinel.SentinelLog;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Refuses nearly every claim from memory, and routes the rest. It never grants: only Redis does. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
@Import({Loops.class, Metrics.class})
public class GatewayService {
    public static void main(String[] args) {
        // Netty's sampling of buffers for leaks takes a stack trace each time.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        // Nothing blocks an event loop, so more of them than cores would only take turns.
        System.getProperties()
                .putIfAbsent(
                        "reactor.netty.ioWorkerCount",
                        Integer.toString(Runtime.getRuntime().availableProcessors()));
        SentinelLog.install();
        SpringApplication.run(GatewayService.class, args);
    }

    @Bean
    CallerSeal callerSeal(Environment environment) {
        return new CallerSeal(Secret.named("SECKILL_INTERNAL_SECRET", environment));
    }
}
