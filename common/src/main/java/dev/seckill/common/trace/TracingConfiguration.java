package dev.seckill.common.trace;

import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.time.Clock;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.micrometer.tracing.autoconfigure.TracingProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Fits Boot's OpenTelemetry to {@link Tracing}, which decides itself what is sampled. */
@Configuration(proxyBeanMethods = false)
public class TracingConfiguration {

    @Bean
    Sampler sampler() {
        return Sampler.alwaysOn();
    }

    /** Nothing is sampled until an endpoint is set, which is when Boot creates an exporter. */
    @Bean
    Tracing tracing(Tracer tracer, TracingProperties properties, ObjectProvider<SpanExporter> exporters, Clock clock) {
        return new Tracing(
                tracer,
                exporters.stream().findAny().isPresent()
                        ? properties.getSampling().getProbability()
                        : 0,
                clock);
    }
}
