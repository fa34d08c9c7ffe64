package dev.seckill.common.web;

import java.util.List;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** What the two services behind the gateway add to Spring MVC: the check of the caller, and errors as problems. */
@Configuration(proxyBeanMethods = false)
@Import({
    CallerHeaderFilter.class,
    IgnoredParametersAdvice.class,
    ProblemExceptionHandler.class,
    ShutdownDelay.class,
    TraceFilter.class
})
public class BackendWebConfiguration implements WebMvcConfigurer {
    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new CallerKindInterceptor());
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new ControllerArgumentResolver());
    }
}
