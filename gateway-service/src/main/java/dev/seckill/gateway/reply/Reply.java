package dev.seckill.gateway.reply;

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
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** A whole reply, encoded once and sent any number of times. */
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

    public int status() {
        return status.code();
    }

    /** For a connection that is written to directly. */
    public FullHttpResponse message() {
        return new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body), headers, EmptyHttpHeaders.INSTANCE);
    }

    public Mono<Void> sendTo(HttpServerResponse response) {
        response.status(status).responseHeaders().add(headers);
        return response.sendObject(Unpooled.wrappedBuffer(body)).then();
    }
}
