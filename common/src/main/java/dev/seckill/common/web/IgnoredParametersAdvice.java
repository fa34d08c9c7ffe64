package dev.seckill.common.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.seckill.common.page.Page;
import java.lang.reflect.Parameter;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpRequest;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/**
 * Adds to an operator's list the query parameters that it does not know, so that a misspelt filter is noticed. Refusing them
 * would break clients that send such parameters today.
 */
@ControllerAdvice
class IgnoredParametersAdvice implements ResponseBodyAdvice<Object> {
    record PageWithWarning(@JsonUnwrapped Page<?> page, Set<String> ignoredParameters) {}

    @Override
    public boolean supports(MethodParameter returned, Class<? extends HttpMessageConverter<?>> converter) {
        return returned.getParameterType() == Page.class;
    }

    @Override
    public @Nullable Object beforeBodyWrite(
            @Nullable Object body,
            MethodParameter returned,
            MediaType type,
            Class<? extends HttpMessageConverter<?>> converter,
            ServerHttpRequest request,
            ServerHttpResponse response) {
        var servletRequest = ((ServletServerHttpRequest) request).getServletRequest();
        if (!(body instanceof Page<?> page) || !servletRequest.getRequestURI().startsWith("/api/v1/admin/")) {
            return body;
        }
        Set<String> ignored = new TreeSet<>(servletRequest.getParameterMap().keySet());
        ignored.removeAll(Set.of("limit", "cursor"));
        for (Parameter parameter : returned.getExecutable().getParameters()) {
            if (parameter.isAnnotationPresent(RequestParam.class)) {
                ignored.remove(parameter.getName());
            }
        }
        return ignored.isEmpty() ? page : new PageWithWarning(page, ignored);
    }
}
