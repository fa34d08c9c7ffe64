package dev.seckill.common.web;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Lets each route serve only the kind of caller that it names. */
final class CallerKindInterceptor implements HandlerInterceptor {

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (!(handler instanceof HandlerMethod route)) {
            return true;
        }
        Caller caller = (Caller) request.getAttribute(CallerHeaderFilter.CALLER);
        CalledBy own = route.getMethodAnnotation(CalledBy.class);
        CalledBy served = own != null ? own : route.getBeanType().getAnnotation(CalledBy.class);
        if (caller == null || served == null || served.value() != caller.kind()) {
            throw Problem.of(ErrorCode.FORBIDDEN, "This route is for another kind of caller.")
                    .toException();
        }

        return true;
    }
}
