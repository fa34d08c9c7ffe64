package dev.seckill.gateway.filter;

import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.address.ClientAddressResolver;
import dev.seckill.gateway.address.IpAddress;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.http.ClaimPath;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.Uris;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Finds a claim's lane and client address, which the filters need. It is the first filter of the claim route. */
@Component
public class ClaimContextFactory implements GatewayFilter {
    private final ShadowProperties shadow;
    private final ClientAddressResolver addresses;

    ClaimContextFactory(ShadowProperties shadow, ClientAddressResolver addresses) {
        this.shadow = shadow;
        this.addresses = addresses;
    }

    /**
     * Creates the context. Throws a problem if the path is not in canonical form or the pressure-test header is
     * malformed.
     */
    public ClaimContext create(ClientRequest request) {
        ClaimPath path = ClaimPath.of(Uris.pathOf(request.uri()));
        if (path == null) {
            throw Problem.of(ErrorCode.NOT_FOUND, "There is no such route.").toException();
        }
        Lane lane = shadow.laneOf(request.headers());
        IpAddress peer = IpAddress.of(request.peer().getAddress().getAddress());
        return new ClaimContext(lane, path, addresses.resolve(lane, peer, request.headers()), request.headers());
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        exchange.getAttributes().put(ClaimContext.ATTRIBUTE, create(ClientRequest.of(exchange)));
        return chain.filter(exchange);
    }
}
