package dev.seckill.common.metrics;

import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import org.springframework.boot.actuate.endpoint.web.EndpointMediaTypes;
import org.springframework.boot.health.actuate.endpoint.StatusAggregator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Adapts Actuator's probes and metrics to the replies and metric names that Seckill documents. */
@Configuration(proxyBeanMethods = false)
public class ActuatorConfiguration {
    /** The JVM's metrics are the Prometheus client's, because Micrometer gives them other names and labels. */
    @Bean
    PrometheusRegistry prometheusRegistry() {
        var registry = new PrometheusRegistry();
        JvmMemoryMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        ProcessMetrics.builder().register(registry);
        return registry;
    }

    @Bean
    ScrapeTimeMetrics scrapeTimeMetrics(PrometheusRegistry registry) {
        return new ScrapeTimeMetrics(registry);
    }

    @Bean
    MigrationsHealthIndicator migrationsHealthIndicator() {
        return new MigrationsHealthIndicator();
    }

    /** A probe says UP or DOWN, where Actuator would say OUT_OF_SERVICE for an instance that is not ready. */
    @Bean
    StatusAggregator upOrDown() {
        return statuses -> statuses.stream().allMatch(Status.UP::equals) ? Status.UP : Status.DOWN;
    }

    @Bean
    EndpointMediaTypes plainJson() {
        return new EndpointMediaTypes("application/json");
    }
}
