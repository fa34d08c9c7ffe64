package dev.seckill.common.web;

import dev.seckill.common.trace.Tracing;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.context.Scope;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.servlet.HandlerMapping;

/** Continues the trace of a proxied request. The gateway passes on no client's header, so one that is here was sampled there. */
final class TraceFilter extends HttpFilter {

    private final transient Tracing tracing;

    TraceFilter(Tracing tracing) {
        this.tracing = tracing;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Span span = tracing.start(request.getMethod(), SpanKind.SERVER, request.getHeader(Tracing.HEADER));
        try (Scope ignored = span.isRecording() ? span.makeCurrent() : Scope.noop()) {
            chain.doFilter(request, response);
        }
        if (span.isRecording()
                && request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE) instanceof String route) {
            span.updateName(request.getMethod() + " " + route).setAttribute("http.route", route);
        }
        Tracing.endUnlessRefused(span, response.getStatus());
    }
}
