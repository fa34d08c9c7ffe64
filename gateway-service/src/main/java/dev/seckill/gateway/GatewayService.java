package dev.seckill.gateway;

import dev.seckill.gateway.limit.sentinel.SentinelLogAdapter;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** The gateway refuses nearly every claim from memory and routes the rest. Only Redis can grant a claim. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class GatewayService {
    public static void main(String[] args) {
        // Netty's leak detection is turned off because it takes a stack trace for each buffer that it samples.
        System.getProperties().putIfAbsent("io.netty.leakDetection.level", "disabled");
        // Nothing blocks an event loop, so more event loops than cores would only add context switches.
        System.getProperties()
                .putIfAbsent(
                        "reactor.netty.ioWorkerCount",
                        Integer.toString(Runtime.getRuntime().availableProcessors()));
        SentinelLogAdapter.install();
        SpringApplication.run(GatewayService.class, args);
    }
}
