package dev.seckill.gateway.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HexFormat;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.UriComponentsBuilder;
import reactor.core.publisher.Mono;

/**
 * Rewrites the buyer's id in an operator's path to hex. An id may hold any character, such as a slash, and every other part of
 * the way accepts only paths with no escapes.
 */
@Component
class BuyerPathFilter implements GatewayFilter {

    static final String PREFIX = "/api/v1/admin/buyers/";

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        URI uri = exchange.getRequest().getURI();
        String path = uri.getRawPath();
        int end = path.lastIndexOf('/');
        if (!path.startsWith(PREFIX) || end <= PREFIX.length()) {
            throw Problem.of(ErrorCode.NOT_FOUND, "There is no such route.").toException();
        }
        // In a path, unlike in a form, a plus is itself.
        String buyerId = URLDecoder.decode(path.substring(PREFIX.length(), end).replace("+", "%2B"), UTF_8);
        if (buyerId.codePointCount(0, buyerId.length()) > ClaimAccepted.TEXT_MAX) {
            throw Problem.invalid("buyerId", "must have at most " + ClaimAccepted.TEXT_MAX + " characters")
                    .toException();
        }
        String plain = PREFIX + HexFormat.of().formatHex(buyerId.getBytes(UTF_8)) + path.substring(end);
        return chain.filter(exchange.mutate()
                .request(request -> request.uri(UriComponentsBuilder.fromUri(uri)
                        .replacePath(plain)
                        .build(true)
                        .toUri()))
                .build());
    }
}
