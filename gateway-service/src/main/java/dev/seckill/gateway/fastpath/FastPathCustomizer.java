package dev.seckill.gateway.fastpath;

import dev.seckill.gateway.http.CorsPolicy;
import dev.seckill.gateway.http.RequestHandler;
import java.util.List;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.stereotype.Component;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServer;

/** Adds the {@link FastPathHandler} to each connection, unless it is switched off or HTTP/2, which it does not know, is on. */
@Component
class FastPathCustomizer implements NettyServerCustomizer {
    private final boolean enabled;
    private final List<RequestHandler> handlers;
    private final CorsPolicy cors;
    private final FastPathShutdown shutdown;

    FastPathCustomizer(
            FastPathProperties properties,
            ServerProperties server,
            List<RequestHandler> handlers,
            CorsPolicy cors,
            FastPathShutdown shutdown) {
        this.enabled = properties.enabled() && !server.getHttp2().isEnabled();
        this.handlers = handlers;
        this.cors = cors;
        this.shutdown = shutdown;
    }

    @Override
    public HttpServer apply(HttpServer server) {
        if (!enabled) {
            return server;
        }
        return server.doOnChannelInit((observer, channel, peer) -> channel.pipeline()
                .addBefore(
                        NettyPipeline.HttpTrafficHandler, "fast-path", new FastPathHandler(handlers, cors, shutdown)));
    }
}
