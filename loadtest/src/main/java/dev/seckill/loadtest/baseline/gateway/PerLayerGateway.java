package dev.seckill.loadtest.baseline.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEException;
import dev.seckill.loadtest.baseline.Answer;
import dev.seckill.loadtest.baseline.BuyerTokens;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.Mono;

/** A baseline on Spring Cloud Gateway that runs {@link RedisLayers} as a filter on the claim route. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
public class PerLayerGateway {
    public static void main(String[] args) {
        SpringApplication.run(PerLayerGateway.class, args);
    }

    @Bean
    RouteLocator claims(RouteLocatorBuilder routes, Environment settings) throws JOSEException {
        RedisLayers layers = RedisLayers.connect(settings.getRequiredProperty("redis-url"), new BuyerTokens());
        return routes.routes()
                .route(route -> route.path("/api/v1/sales/{sale}/claims")
                        .filters(filters -> filters.filter(admitting(layers)))
                        .uri(settings.getRequiredProperty("shop-url")))
                .build();
    }

    private static GatewayFilter admitting(RedisLayers layers) {
        return (exchange, chain) -> {
            HttpHeaders headers = exchange.getRequest().getHeaders();
            String saleId = requireNonNull(
                    ServerWebExchangeUtils.getUriTemplateVariables(exchange).get("sale"));
            return layers.judge(
                            saleId,
                            String.valueOf(headers.getFirst("X-Forwarded-For")),
                            headers.getFirst("Authorization"))
                    .singleOptional()
                    .flatMap(refusal -> refusal.isPresent()
                            ? refuse(exchange.getResponse(), refusal.get())
                            : chain.filter(exchange));
        };
    }

    private static Mono<Void> refuse(ServerHttpResponse response, Answer refusal) {
        response.setRawStatusCode(refusal.status());
        response.getHeaders().set(HttpHeaders.CONTENT_TYPE, Answer.MEDIA_TYPE);
        return response.writeWith(
                Mono.just(response.bufferFactory().wrap(refusal.body().getBytes(UTF_8))));
    }
}
