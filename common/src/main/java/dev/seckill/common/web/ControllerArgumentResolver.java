package dev.seckill.common.web;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.request.JsonBody;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/**
 * Lets a controller method take a {@link Caller}, {@link Lane}, {@link JsonBody}, raw body, {@link IdempotencyKey} or
 * {@link PageRequest} as a parameter.
 */
final class ControllerArgumentResolver implements HandlerMethodArgumentResolver {
    private static final Map<Class<?>, Function<HttpServletRequest, Object>> READERS = Map.of(
            Caller.class, ControllerArgumentResolver::caller,
            Lane.class, request -> caller(request).lane(),
            byte[].class, ControllerArgumentResolver::body,
            JsonBody.class, request -> JsonBody.parse(body(request)),
            IdempotencyKey.class, request -> new IdempotencyKey(request.getHeader(IdempotencyKey.HEADER)),
            PageRequest.class,
                    request -> PageRequest.parse(request.getParameter("limit"), request.getParameter("cursor")));

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return READERS.containsKey(parameter.getParameterType());
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer model,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return requireNonNull(READERS.get(parameter.getParameterType()))
                .apply(requireNonNull(request.getNativeRequest(HttpServletRequest.class)));
    }

    private static Caller caller(HttpServletRequest request) {
        return (Caller) request.getAttribute(CallerHeaderFilter.CALLER);
    }

    private static byte[] body(HttpServletRequest request) {
        return RequestBodyReader.read(request, JsonBody.BYTES_MAX);
    }
}
