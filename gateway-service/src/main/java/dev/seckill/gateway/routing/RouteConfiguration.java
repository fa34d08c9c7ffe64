package dev.seckill.gateway.routing;

import com.google.common.collect.ImmutableList;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.gateway.challenge.ChallengeHandler;
import dev.seckill.gateway.filter.ClaimContextFactory;
import dev.seckill.gateway.filter.ClaimFilter;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.RequestHandler;
import dev.seckill.gateway.order.OrderReadHandler;
import dev.seckill.gateway.order.PaymentNoticeHandler;
import dev.seckill.gateway.order.ProviderListHandler;
import dev.seckill.gateway.upstream.ReadyInstancesConfiguration;
import java.time.Duration;
import java.util.List;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.BooleanSpec;
import org.springframework.cloud.gateway.route.builder.Buildable;
import org.springframework.cloud.gateway.route.builder.GatewayFilterSpec;
import org.springframework.cloud.gateway.route.builder.PredicateSpec;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.cloud.gateway.support.RouteMetadataUtils;
import org.springframework.cloud.loadbalancer.annotation.LoadBalancerClients;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;

/** Declares the routes to Spring Cloud Gateway. The first route that matches a request takes it. */
@Configuration(proxyBeanMethods = false)
@LoadBalancerClients(defaultConfiguration = ReadyInstancesConfiguration.class)
class RouteConfiguration {
    private static final String CLAIMS = "/api/v1/sales/*/claims";
    private static final String ENTRY = "/api/v1/sales/*/entry";

    /** The URI of a route whose last filter answers the request, so that nothing is proxied. */
    private static final String NOT_PROXIED = "no://op";

    private static final Duration BUYER_TIMEOUT = Duration.ofSeconds(5);

    /** Starting a payment may wait for the order to be written, for a turn at the provider, and for its answer. */
    private static final Duration PROVIDER_TIMEOUT = Duration.ofSeconds(14);

    private static final Duration IMPORT_TIMEOUT = Duration.ofMinutes(10);

    private final List<GatewayFilter> proxyFilters;

    RouteConfiguration(CallerHeaderFilter callerHeader, TraceFilter trace, ProxyLimitFilter proxyLimit) {
        this.proxyFilters = List.of(callerHeader, trace, proxyLimit);
    }

    @Bean
    RouteLocator routes(
            RouteLocatorBuilder builder,
            ClaimContextFactory claimContexts,
            List<ClaimFilter> claimFilters,
            ClaimForwarder claimForwarder,
            OrderReadHandler orderReads,
            PaymentNoticeHandler paymentNotices,
            ProviderListHandler providerList,
            ChallengeHandler challenges,
            ClientAddressFilter clientAddress,
            BuyerPathFilter buyerPath) {
        List<GatewayFilter> claimChain = ImmutableList.<GatewayFilter>builder()
                .add(claimContexts)
                .addAll(claimFilters)
                .add(claimForwarder)
                .build();
        return builder.routes()
                .route(
                        "claims",
                        route -> route.method("POST")
                                .and()
                                .path(CLAIMS, ENTRY)
                                .filters(spec -> addInOrder(spec, claimChain))
                                .uri(NOT_PROXIED))
                .route("challenges", route -> answeredBy(route, challenges))
                .route("order-reads", route -> answeredBy(route, orderReads))
                .route("payment-notices", route -> answeredBy(route, paymentNotices))
                .route("payment-providers", route -> answeredBy(route, providerList))
                .route(
                        "provider-notices",
                        route -> proxied(route.path("/api/v1/payments/*/notify"), "order", PROVIDER_TIMEOUT))
                .route(
                        "checkout",
                        route -> proxied(
                                route.path("/api/v1/orders/*/payments"), "order", PROVIDER_TIMEOUT, clientAddress))
                .route("statements", route -> proxied(route.path(BodyLimits.STATEMENTS), "order", IMPORT_TIMEOUT))
                .route(
                        "leave-line",
                        route -> proxied(route.method("DELETE").and().path(ENTRY), "seckill", BUYER_TIMEOUT))
                .route(
                        "orders",
                        route -> proxied(
                                route.path("/api/v1/orders/**", PaymentNoticeHandler.PATH, ENTRY),
                                "order",
                                BUYER_TIMEOUT))
                .route(
                        "ledger",
                        route -> proxied(
                                route.path(
                                        "/api/v1/admin/orders/**",
                                        "/api/v1/admin/sales/*/orders",
                                        "/api/v1/admin/sales/*/orders.csv",
                                        "/api/v1/admin/campaigns/*/orders.csv",
                                        "/api/v1/admin/sales/*/line.csv",
                                        "/api/v1/admin/sales/*/refunds",
                                        "/api/v1/admin/sales/*/events/resend",
                                        "/api/v1/admin/refunds/**",
                                        "/api/v1/admin/payments/**",
                                        "/api/v1/admin/payments.csv",
                                        "/api/v1/admin/redemptions",
                                        "/api/v1/admin/failed-events/**",
                                        "/api/v1/admin/dead-letters/**"),
                                "order"))
                .route(
                        "bulk-changes",
                        route -> proxied(
                                route.path(BodyLimits.BLACKLIST_IMPORT, "/api/v1/admin/campaigns/*/*"),
                                "seckill",
                                IMPORT_TIMEOUT))
                .route(
                        "buyers",
                        route -> route.path(BuyerPathFilter.PREFIX + "*/*")
                                .filters(spec -> addInOrder(
                                        spec,
                                        ImmutableList.<GatewayFilter>builder()
                                                .add(buyerPath)
                                                .addAll(proxyFilters)
                                                .build()))
                                .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, IMPORT_TIMEOUT.toMillis())
                                .uri("lb://seckill"))
                .route("catalogue", route -> proxied(route.path("/api/v1/admin/**"), "seckill"))
                .build();
    }

    private static Buildable<Route> answeredBy(PredicateSpec route, RequestHandler handler) {
        return route.predicate(exchange -> handler.matches(ClientRequest.of(exchange)))
                .filters(spec -> addInOrder(spec, List.of(handler)))
                .uri(NOT_PROXIED);
    }

    private Buildable<Route> proxied(BooleanSpec route, String service) {
        return route.filters(spec -> addInOrder(spec, proxyFilters)).uri("lb://" + service);
    }

    private Buildable<Route> proxied(BooleanSpec route, String service, Duration timeout, GatewayFilter... more) {
        List<GatewayFilter> filters = ImmutableList.<GatewayFilter>builder()
                .addAll(proxyFilters)
                .add(more)
                .build();
        return route.filters(spec -> addInOrder(spec, filters))
                .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, timeout.toMillis())
                .uri("lb://" + service);
    }

    /** The filters go ahead of Spring Cloud Gateway's global ones, so that a refused request does not pay for those. */
    private static GatewayFilterSpec addInOrder(GatewayFilterSpec spec, List<GatewayFilter> filters) {
        for (int i = 0; i < filters.size(); i++) {
            spec.filter(filters.get(i), Ordered.HIGHEST_PRECEDENCE + i);
        }
        return spec;
    }
}
