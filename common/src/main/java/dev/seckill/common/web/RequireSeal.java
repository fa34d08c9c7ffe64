package dev.seckill.common.web;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerSeal;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Refuses every request that the gateway has not sealed, so that going round it gains nothing. */
final class RequireSeal extends HttpFilter {
    static final String CALLER = "caller";

    private static final Set<String> PROBES = Set.of("/livez", "/readyz");
    private static final Problem UNSEALED =
            Problem.of(Code.UNAUTHENTICATED, "This service answers only through the gateway.");

    private final transient CallerSeal seal;

    RequireSeal(CallerSeal seal) {
        this.seal = seal;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Optional<Caller> caller = seal.open(request.getHeader(CallerSeal.HEADER), Instant.now());
        if (caller.isPresent() || PROBES.contains(request.getRequestURI())) {
            request.setAttribute(CALLER, caller.orElse(null));
            chain.doFilter(request, response);
        } else {
            response.setStatus(UNSEALED.code().status());
            UNSEALED.headers().forEach(response::setHeader);
            response.getOutputStream().write(UNSEALED.body());
        }
    }
}
