package dev.seckill.gateway.routing;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.gateway.http.RequestBodyReader;
import dev.seckill.gateway.limit.ProxyConcurrencyLimiter;
import dev.seckill.gateway.snapshot.SaleCache;
import dev.seckill.gateway.snapshot.SnapshotCache;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Lets a request use a connection to a service only after its body has arrived, and only within the concurrency limit
 * for its kind of caller.
 */
@Component
class ProxyLimitFilter implements GatewayFilter {
    private static final Pattern ORDER_OR_SALE = Pattern.compile("/api/v1/(?:admin/)?(orders|sales)/([^/]+)");

    private final ProxyConcurrencyLimiter shares;
    private final SnapshotCache snapshots;

    ProxyLimitFilter(ProxyConcurrencyLimiter shares, SnapshotCache snapshots) {
        this.shares = shares;
        this.snapshots = snapshots;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Caller caller = exchange.getRequiredAttribute(CallerHeaderFilter.CALLER);
        String path = exchange.getRequest().getURI().getRawPath();
        // An uploaded file is streamed, because it is too large to buffer and only an operator can send one.
        Mono<ServerWebExchange> ready = BodyLimits.isUpload(path)
                ? Mono.just(exchange)
                : RequestBodyReader.read(
                                ServerHttpRequestDecorator.getNativeRequest(exchange.getRequest()),
                                BodyLimits.bytesMax(path))
                        .map(body -> withBody(exchange, body));
        return ready.flatMap(
                whole -> shares.within(caller, databaseOf(caller.lane(), path), () -> chain.filter(whole)));
    }

    private @Nullable Integer databaseOf(Lane lane, String path) {
        Matcher subject = ORDER_OR_SALE.matcher(path);
        if (!subject.lookingAt()) {
            return null;
        }
        SaleCache sales = snapshots.sales(lane);
        return subject.group(1).equals("orders")
                ? sales.databaseOfOrder(subject.group(2))
                : sales.databaseOf(subject.group(2));
    }

    private static ServerWebExchange withBody(ServerWebExchange exchange, byte[] body) {
        return exchange.mutate()
                .request(new ServerHttpRequestDecorator(exchange.getRequest()) {
                    @Override
                    public Flux<DataBuffer> getBody() {
                        return body.length == 0
                                ? Flux.empty()
                                : Mono.fromSupplier(() -> exchange.getResponse()
                                                .bufferFactory()
                                                .wrap(body))
                                        .flux();
                    }
                })
                .build();
    }
}
