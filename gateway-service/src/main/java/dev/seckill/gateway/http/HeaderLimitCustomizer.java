package dev.seckill.gateway.http;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.stereotype.Component;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;

/** Replaces the empty 431 that Reactor sends for oversized headers with a problem that names the limit. */
@Component
@ChannelHandler.Sharable
class HeaderLimitCustomizer extends ChannelOutboundHandlerAdapter implements NettyServerCustomizer {
    private final Reply refusal;
    private final boolean http2;

    HeaderLimitCustomizer(ServerProperties server) {
        this.http2 = server.getHttp2().isEnabled();
        this.refusal = Reply.of(Problem.of(
                ErrorCode.HEADERS_TOO_LARGE,
                "The headers, with their cookies, may have at most "
                        + server.getMaxHttpRequestHeaderSize().toBytes() + " bytes."));
    }

    @Override
    public HttpServer apply(HttpServer server) {
        // With HTTP/2 enabled, a new connection has no HTTP/1 codec until the protocol has been agreed.
        return http2
                ? server
                : server.doOnChannelInit((observer, channel, peer) ->
                        channel.pipeline().addAfter(NettyPipeline.HttpCodec, "header-limit", this));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A write that fails is reported by its promise.
    public void write(ChannelHandlerContext connection, Object message, ChannelPromise written) {
        if (message instanceof FullHttpResponse empty
                && empty.status().equals(HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)) {
            empty.release();
            FullHttpResponse shared = refusal.message();
            FullHttpResponse problem = shared.replace(shared.content());
            // The request's origin is unknown, and this reply holds nothing private.
            problem.headers()
                    .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE)
                    .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, "*");
            connection.write(problem, written);
        } else {
            connection.write(message, written);
        }
    }
}
