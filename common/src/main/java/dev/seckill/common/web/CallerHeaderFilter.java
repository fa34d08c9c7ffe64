package dev.seckill.common.web;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerHeaderCodec;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;

/** Refuses every request without a caller header that the gateway has signed, so that bypassing it gains nothing. */
final class CallerHeaderFilter extends HttpFilter {
    static final String CALLER = "caller";

    private static final Set<String> PROBES = Set.of("/livez", "/readyz");
    private static final Problem UNSIGNED =
            Problem.of(ErrorCode.UNAUTHENTICATED, "This service answers only through the gateway.");

    private final transient CallerHeaderCodec callerHeaders;
    private final transient Clock clock;

    CallerHeaderFilter(CallerHeaderCodec callerHeaders, Clock clock) {
        this.clock = clock;
        this.callerHeaders = callerHeaders;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Optional<Caller> caller = callerHeaders.verify(request.getHeader(CallerHeaderCodec.HEADER), clock.instant());
        if (caller.isPresent() || PROBES.contains(request.getRequestURI())) {
            request.setAttribute(CALLER, caller.orElse(null));
            chain.doFilter(request, response);
        } else {
            response.setStatus(UNSIGNED.code().status());
            UNSIGNED.headers().forEach(response::setHeader);
            response.getOutputStream().write(UNSIGNED.body());
        }
    }
}
