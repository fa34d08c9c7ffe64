package dev.seckill.gateway.http;

import dev.seckill.gateway.config.GatewayProperties;
import java.time.Duration;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.stereotype.Component;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;

/** Adds the {@link ConnectionTimeoutHandler} to each connection. That handler knows only HTTP/1, so HTTP/2 gets Reactor's idle timeout. */
@Component
class ConnectionTimeoutCustomizer implements NettyServerCustomizer {
    private final Duration idleTimeout;
    private final boolean http2;

    ConnectionTimeoutCustomizer(GatewayProperties properties, ServerProperties server) {
        this.idleTimeout = properties.idleTimeout();
        this.http2 = server.getHttp2().isEnabled();
    }

    @Override
    public HttpServer apply(HttpServer server) {
        if (http2) {
            return server.idleTimeout(idleTimeout);
        }
        return server.doOnChannelInit((observer, channel, peer) -> {
            var timeouts = new ConnectionTimeoutHandler(idleTimeout);
            channel.pipeline()
                    .addBefore(NettyPipeline.HttpCodec, "first-byte", timeouts.beforeTheDecoder())
                    .addAfter(NettyPipeline.HttpCodec, "timeouts", timeouts);
        });
    }
}
