package dev.seckill.ordering.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.trace.TracedBatch;
import dev.seckill.common.trace.Tracing;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Knows the trace of each order that a batch is working on, so that the order's events and log lines join it from any thread. */
@Component
public class OrderTraces {

    private final Tracing tracing;
    private final Map<String, Span> active = new ConcurrentHashMap<>();

    OrderTraces(Tracing tracing) {
        this.tracing = tracing;
    }

    /** Returns the span of the batch that has the order, or else that of the request which this thread is serving. */
    public Span of(String orderId) {
        return active.getOrDefault(orderId, Span.current());
    }

    public Batch batch(String name, SpanKind kind) {
        return new Batch(tracing.batch(name, kind));
    }

    public static @Nullable String traceparentIn(Headers headers) {
        return Optional.ofNullable(headers.lastHeader(Tracing.HEADER))
                .flatMap(header -> Optional.ofNullable(header.value()))
                .map(value -> new String(value, UTF_8))
                .orElse(null);
    }

    /** Closing it without {@link #end} exports nothing. */
    public final class Batch implements AutoCloseable {

        private final TracedBatch traced;
        private final IdentityHashMap<Span, String> orderIds = new IdentityHashMap<>(0);

        private Batch(TracedBatch traced) {
            this.traced = traced;
        }

        @CanIgnoreReturnValue
        public Span add(@Nullable String traceparent, Supplier<String> orderId) {
            Span span = traced.add(traceparent);
            if (span.isRecording()) {
                String id = orderId.get();
                orderIds.put(span.setAttribute(Tracing.ORDER_ID, id), id);
                active.put(id, span);
            }
            return span;
        }

        public void drop(Span span) {
            traced.drop(span);
        }

        public void end() {
            traced.end();
        }

        @Override
        public void close() {
            orderIds.forEach((span, orderId) -> active.remove(orderId, span));
        }
    }
}
