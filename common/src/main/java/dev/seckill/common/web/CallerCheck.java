package dev.seckill.common.web;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerSeal;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Refuses every request that the gateway has not sealed, so that going round it gains nothing. */
record CallerCheck(CallerSeal seal) implements HandlerInterceptor {
    static final String ATTRIBUTE = "caller";

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (!(handler instanceof HandlerMethod route) || route.getBeanType() == Probes.class) {
            return true;
        }
        Caller caller = seal.open(request.getHeader(CallerSeal.HEADER), Instant.now())
                .orElseThrow(() -> Problem.of(Code.UNAUTHENTICATED, "This service answers only through the gateway.")
                        .raise());
        CalledBy own = route.getMethodAnnotation(CalledBy.class);
        CalledBy served = own != null ? own : route.getBeanType().getAnnotation(CalledBy.class);
        if (served == null || served.value() != caller.kind()) {
            throw Problem.of(Code.FORBIDDEN, "This route is for another kind of caller.")
                    .raise();
        }
        request.setAttribute(ATTRIBUTE, caller);
        return true;
    }
}
