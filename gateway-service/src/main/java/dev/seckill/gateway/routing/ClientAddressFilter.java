package dev.seckill.gateway.routing;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.order.CheckoutApi;
import dev.seckill.gateway.address.ClientAddressResolver;
import dev.seckill.gateway.address.IpAddress;
import dev.seckill.gateway.http.ClientRequest;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Tells the order service the buyer's network address. It runs after {@link CallerHeaderFilter} has dropped the client's headers. */
@Component
class ClientAddressFilter implements GatewayFilter {

    private final ClientAddressResolver addresses;

    ClientAddressFilter(ClientAddressResolver addresses) {
        this.addresses = addresses;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Caller caller = exchange.getRequiredAttribute(CallerHeaderFilter.CALLER);
        ClientRequest request = ClientRequest.of(exchange);
        IpAddress address = addresses.resolve(
                caller.lane(), IpAddress.of(request.peer().getAddress().getAddress()), request.headers());
        exchange.getRequest().getHeaders().set(CheckoutApi.CLIENT_ADDRESS_HEADER, address.toString());
        return chain.filter(exchange);
    }
}
