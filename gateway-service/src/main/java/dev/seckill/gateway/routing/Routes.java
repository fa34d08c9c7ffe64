package dev.seckill.gateway.routing;

import dev.seckill.common.request.Imports;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.cloud.gateway.support.RouteMetadataUtils;
import org.springframework.cloud.loadbalancer.annotation.LoadBalancerClients;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Which service answers what. Claims are not here: they come in only by the front door, through the five layers. */
@Configuration(proxyBeanMethods = false)
@LoadBalancerClients(defaultConfiguration = Instances.class)
class Routes {
    private static final String ENTRY = "/api/v1/sales/*/entry";
    private static final int BUYERS_WAIT_MILLIS = 5000;
    private static final int FILE_WAIT_MILLIS = 600_000;

    @Bean
    RouteLocator services(RouteLocatorBuilder routes) {
        return routes.routes()
                .route(
                        "leaving",
                        route -> route.method("DELETE")
                                .and()
                                .path(ENTRY)
                                .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, BUYERS_WAIT_MILLIS)
                                .uri("lb://seckill"))
                .route(
                        "orders",
                        route -> route.path("/api/v1/orders/**", "/api/v1/payments/webhook", ENTRY)
                                .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, BUYERS_WAIT_MILLIS)
                                .uri("lb://order"))
                .route(
                        "ledger",
                        route -> route.path(
                                        "/api/v1/admin/orders/**",
                                        "/api/v1/admin/sales/*/orders",
                                        "/api/v1/admin/sales/*/orders.csv",
                                        "/api/v1/admin/sales/*/line.csv",
                                        "/api/v1/admin/sales/*/refunds",
                                        "/api/v1/admin/refunds/**",
                                        "/api/v1/admin/payments/**",
                                        "/api/v1/admin/payments.csv",
                                        "/api/v1/admin/redemptions",
                                        "/api/v1/admin/dead-letters/**")
                                .uri("lb://order"))
                .route(
                        "import",
                        route -> route.path(Imports.PATH)
                                .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, FILE_WAIT_MILLIS)
                                .uri("lb://seckill"))
                .route("catalogue", route -> route.path("/api/v1/admin/**").uri("lb://seckill"))
                .build();
    }
}
