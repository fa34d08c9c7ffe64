package dev.seckill.common.web;

import dev.seckill.common.caller.CallerSeal;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.metrics.Metrics;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** What both services behind the gateway need: the caller check, problems, probes and background loops. */
@Configuration(proxyBeanMethods = false)
@Import({RequireSeal.class, ProblemReplies.class, Probes.class, Loops.class, Metrics.class})
public class BehindTheGateway implements WebMvcConfigurer {
    @Bean
    CallerSeal callerSeal(Environment environment) {
        return new CallerSeal(Secret.named("SECKILL_INTERNAL_SECRET", environment));
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new CallerCheck());
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new RouteArguments());
    }
}
