package dev.seckill.gateway.http;

import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.server.ServerWebExchange;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;

/**
 * A client's request, in the form that both a gateway route and the fast path can provide.
 *
 * @param uri the raw URI as the client sent it, with its query
 * @param body starts reading the body. The future fails with a problem if the body is too large or arrives too slowly.
 */
public record ClientRequest(
        HttpMethod method,
        String uri,
        HttpHeaders headers,
        InetSocketAddress peer,
        Supplier<CompletableFuture<byte[]>> body) {
    public static ClientRequest of(ServerWebExchange exchange) {
        HttpServerRequest request = ServerHttpRequestDecorator.getNativeRequest(exchange.getRequest());
        return new ClientRequest(
                request.method(),
                request.uri(),
                request.requestHeaders(),
                (InetSocketAddress) ((Connection) request).channel().remoteAddress(),
                () -> RequestBodyReader.read(request).toFuture());
    }
}
