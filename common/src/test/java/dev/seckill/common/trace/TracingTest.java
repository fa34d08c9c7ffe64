package dev.seckill.common.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.id.Lane;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.time.Clock;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TracingTest {

    /** Its flag asks for sampling, and a sampler that goes by the trace id would take it at any rate. */
    private static final String INSISTENT = "00-10000000000000000000000000000001-00f067aa0ba902b7-01";

    private final Tracer tracer = SdkTracerProvider.builder()
            .setSampler(Sampler.alwaysOn())
            .addSpanProcessor(SimpleSpanProcessor.create(SpanExporter.composite()))
            .build()
            .get("test");

    @Test
    void aClientCannotForceSampling() {
        var seldom = new Tracing(tracer, 1e-15, Clock.systemUTC());

        assertThat(Stream.generate(() -> seldom.sample("claim", Lane.REAL, INSISTENT))
                        .limit(1000))
                .noneMatch(Span::isRecording);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "nonsense", "00-00000000000000000000000000000000-0000000000000000-01", "00-1\r\nX: y"})
    void aMalformedHeaderStartsANewTraceAndIsNotPassedOn(String header) {
        var always = new Tracing(tracer, 1, Clock.systemUTC());

        assertThat(Tracing.traceparentOf(always.sample("claim", Lane.REAL, header)))
                .matches("00-[0-9a-f]{32}-[0-9a-f]{16}-0[13]")
                .doesNotContain("0".repeat(32));
        assertThat(always.start("write", SpanKind.CONSUMER, header).isRecording())
                .isFalse();
    }
}
