package dev.seckill.loadtest.generator.engine;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.client.Endpoint;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Opens connections to an endpoint. Over TLS it checks the certificate and the name, and completes the handshake. */
final class Connector {
    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

    private final Endpoint endpoint;
    private final Bootstrap bootstrap;
    private final @Nullable SslContext tls;

    Connector(Endpoint endpoint, EventLoop loop) {
        this.endpoint = endpoint;
        this.tls = endpoint.isSecure() ? clientTls() : null;
        this.bootstrap = new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (tls != null) {
                            channel.pipeline()
                                    .addLast(tls.newHandler(channel.alloc(), endpoint.host(), endpoint.port()));
                        }
                    }
                });
    }

    /** Opens a connection, and calls one of the two callbacks on the event loop. */
    @SuppressWarnings("FutureReturnValueIgnored") // The listeners take the results.
    void connect(Consumer<Channel> onOpen, Consumer<Throwable> onFailure) {
        ChannelFuture connecting = bootstrap.connect(endpoint.host(), endpoint.port());
        connecting.addListener(connected -> {
            SslHandler handshaker = connecting.channel().pipeline().get(SslHandler.class);
            var opening = connected.isSuccess() && handshaker != null ? handshaker.handshakeFuture() : connecting;
            opening.addListener(opened -> {
                if (opened.isSuccess()) {
                    onOpen.accept(connecting.channel());
                } else {
                    onFailure.accept(opened.cause());
                }
            });
        });
    }

    private static SslContext clientTls() {
        try {
            return SslContextBuilder.forClient()
                    .endpointIdentificationAlgorithm("HTTPS")
                    .build();
        } catch (SSLException e) {
            throw new LauncherException("TLS is not available: " + e.getMessage(), e);
        }
    }
}
