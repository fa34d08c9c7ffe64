package dev.seckill.loadtest.receiver;

import com.sun.net.httpserver.HttpServer;
import dev.seckill.launcher.process.Loopback;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicLong;

/** Plays an OTLP collector on loopback. It only counts bytes, so that it takes as little CPU time as possible from the stack. */
public final class SpanReceiver implements AutoCloseable {

    private final AtomicLong bytes = new AtomicLong();
    private final HttpServer server;

    public SpanReceiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                try (exchange) {
                    bytes.addAndGet(exchange.getRequestBody().transferTo(OutputStream.nullOutputStream()));
                    exchange.sendResponseHeaders(200, -1);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.start();
    }

    public String url() {
        return Loopback.httpUrl(server.getAddress().getPort()) + "/v1/traces";
    }

    public long bytes() {
        return bytes.get();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
