package dev.seckill.common.trace;

import dev.seckill.common.id.Lane;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Starts the spans of the requests that a gateway has sampled. A trace travels as a W3C {@code traceparent}, and the work of any
 * other request has none and gets an invalid span, which costs nothing. A span that is never ended is never exported, and that is how
 * a refusal makes none.
 */
public final class Tracing {

    public static final String HEADER = "traceparent";
    public static final AttributeKey<String> SALE_ID = AttributeKey.stringKey("seckill.sale.id");
    public static final AttributeKey<String> ORDER_ID = AttributeKey.stringKey("seckill.order.id");
    public static final AttributeKey<String> EVENT_ID = AttributeKey.stringKey("seckill.event.id");
    private static final AttributeKey<String> LANE = AttributeKey.stringKey("seckill.lane");

    private static final W3CTraceContextPropagator W3C = W3CTraceContextPropagator.getInstance();
    private static final TextMapGetter<String> ONLY_HEADER = new TextMapGetter<>() {
        @Override
        public Iterable<String> keys(String traceparent) {
            return List.of(HEADER);
        }

        @Override
        public @Nullable String get(@Nullable String traceparent, String key) {
            return key.equals(HEADER) ? traceparent : null;
        }
    };

    private final Tracer tracer;
    private final double probability;
    private final Clock clock;

    public Tracing(Tracer tracer, double probability, Clock clock) {
        this.tracer = tracer;
        this.probability = probability;
        this.clock = clock;
    }

    /** Samples a client's request by chance alone. A client chooses both its flags and its trace id, so neither may count. */
    public Span sample(String name, Lane lane, @Nullable String clientTraceparent) {
        return probability > 0 && ThreadLocalRandom.current().nextDouble() < probability
                ? tracer.spanBuilder(name)
                        .setSpanKind(SpanKind.SERVER)
                        .setParent(contextOf(clientTraceparent))
                        .setAttribute(LANE, lane.label())
                        .startSpan()
                : Span.getInvalid();
    }

    /** Continues a trace that another part of Seckill has passed on. */
    public Span start(String name, SpanKind kind, @Nullable String traceparent) {
        if (traceparent == null) {
            return Span.getInvalid();
        }
        Context parent = contextOf(traceparent);
        return Span.fromContext(parent).getSpanContext().isSampled()
                ? tracer.spanBuilder(name).setSpanKind(kind).setParent(parent).startSpan()
                : Span.getInvalid();
    }

    public TracedBatch batch(String name, SpanKind kind) {
        return new TracedBatch(this, tracer, name, kind, clock.instant());
    }

    /** Ends the span of a request that was served, or that failed on the server's side. */
    public static void endUnlessRefused(Span span, int status) {
        if (span.isRecording() && (status < 400 || status >= 500)) {
            span.setAttribute("http.response.status_code", status)
                    .setStatus(status < 400 ? StatusCode.UNSET : StatusCode.ERROR)
                    .end();
        }
    }

    public static @Nullable String traceparentOf(Span span) {
        if (!span.getSpanContext().isValid()) {
            return null;
        }
        Map<String, String> headers = new HashMap<>();
        W3C.inject(Context.root().with(span), headers, (carrier, name, value) -> headers.put(name, value));
        return headers.get(HEADER);
    }

    /** Runs the work so that its log lines carry the span's trace id. */
    public static void within(Span span, Runnable work) {
        try (Scope ignored = span.isRecording() ? span.makeCurrent() : Scope.noop()) {
            work.run();
        }
    }

    private static Context contextOf(@Nullable String traceparent) {
        return W3C.extract(Context.root(), traceparent, ONLY_HEADER);
    }
}
