package dev.seckill.common.trace;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Work that is done for many requests at once. Each sampled request gets a span in its own trace, linked both ways with one for the batch. */
public final class TracedBatch {

    private final Tracing tracing;
    private final Tracer tracer;
    private final String name;
    private final SpanKind kind;
    private final Instant start;
    private final List<Span> spans = new ArrayList<>(0);
    private int size;

    TracedBatch(Tracing tracing, Tracer tracer, String name, SpanKind kind, Instant start) {
        this.tracing = tracing;
        this.tracer = tracer;
        this.name = name;
        this.kind = kind;
        this.start = start;
    }

    /** Counts an item. Its span is invalid unless it has a trace. */
    public Span add(@Nullable String traceparent) {
        size++;
        Span span = tracing.start(name, kind, traceparent);
        if (span.isRecording()) {
            spans.add(span);
        }
        return span;
    }

    /** Leaves out the span of an item that was refused. */
    public void drop(Span span) {
        spans.remove(span);
    }

    /** Work that fails does not call this, and its retry gets new spans. */
    public void end() {
        if (spans.isEmpty()) {
            return;
        }
        SpanBuilder whole = tracer.spanBuilder(name + " batch")
                .setNoParent()
                .setStartTimestamp(start)
                .setAttribute("messaging.batch.message_count", size);
        spans.forEach(span -> whole.addLink(span.getSpanContext()));
        Span batch = whole.startSpan();
        spans.forEach(span -> span.addLink(batch.getSpanContext()).end());
        batch.end();
    }
}
