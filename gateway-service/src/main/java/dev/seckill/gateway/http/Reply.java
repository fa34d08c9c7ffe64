package dev.seckill.gateway.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.json.Json;
import dev.seckill.common.order.ClientReply;
import dev.seckill.common.problem.Problem;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.AsciiString;
import java.util.Map;
import org.springframework.http.server.reactive.ServerHttpResponse;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** A complete HTTP response that is encoded once and can be sent any number of times. */
public final class Reply {
    private final HttpResponseStatus status;
    private final HttpHeaders headers = new DefaultHttpHeaders();
    private final byte[] body;

    public Reply(int status, Map<String, String> headers, byte[] body) {
        this.status = HttpResponseStatus.valueOf(status);
        headers.forEach((name, value) -> this.headers.add(AsciiString.of(name), AsciiString.of(value)));
        this.body = body;
        if (body.length > 0) {
            this.headers.set(HttpHeaderNames.CONTENT_LENGTH, AsciiString.of(Integer.toString(body.length)));
        }
    }

    public static Reply of(Problem problem) {
        return new Reply(problem.code().status(), problem.headers(), problem.body());
    }

    public static Reply of(ClientReply reply) {
        return new Reply(reply.status(), reply.headers(), reply.body().getBytes(UTF_8));
    }

    /** Returns a 200 with the value as JSON, which no cache may keep. */
    public static Reply uncached(Object value) {
        return new Reply(
                200, Map.of("Content-Type", "application/json", "Cache-Control", "no-store"), Json.bytes(value));
    }

    public int status() {
        return status.code();
    }

    /** Returns the reply as a Netty message, for writing directly to a channel. */
    public FullHttpResponse message() {
        return new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body), headers, EmptyHttpHeaders.INSTANCE);
    }

    public Mono<Void> sendTo(HttpServerResponse response) {
        response.status(status).responseHeaders().add(headers);
        return response.sendObject(Unpooled.wrappedBuffer(body)).then();
    }

    public Mono<Void> writeTo(ServerHttpResponse response) {
        response.setRawStatusCode(status.code());
        headers.forEach(header -> response.getHeaders().add(header.getKey(), header.getValue()));
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
    }
}
