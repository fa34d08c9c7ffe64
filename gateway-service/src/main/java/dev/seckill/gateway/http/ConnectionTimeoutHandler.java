package dev.seckill.gateway.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.LastHttpContent;
import java.time.Duration;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Closes a connection that is idle, that is slow to send a request's headers, or that has stopped reading its reply.
 * Reactor's own timeout sees only the requests that reach Reactor, so it would close a busy connection whose requests
 * are all answered on the fast path.
 */
@SuppressWarnings(
        "FutureReturnValueIgnored") // A write that fails is reported by its promise, and a close cannot be undone.
public final class ConnectionTimeoutHandler extends ChannelDuplexHandler {
    private static final Duration HEAD_WAIT_MAX = Duration.ofSeconds(10);

    private final long idleNanos;
    private final long headNanos;
    private Receiving receiving = Receiving.NOTHING;
    private int unanswered;
    private long headBeganAt;
    private long lastWroteAt = System.nanoTime();
    private @Nullable Future<?> nextCheck;

    private enum Receiving {
        NOTHING,
        HEAD,
        BODY
    }

    ConnectionTimeoutHandler(Duration idleTimeout) {
        this.idleNanos = idleTimeout.toNanos();
        this.headNanos = Math.min(idleNanos, HEAD_WAIT_MAX.toNanos());
    }

    /**
     * Returns a handler that notes when a request's first byte arrives. It must precede the HTTP decoder, which emits
     * nothing until the headers are complete.
     */
    ChannelHandler beforeTheDecoder() {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext connection, Object bytes) {
                if (receiving == Receiving.NOTHING) {
                    receiving = Receiving.HEAD;
                    headBeganAt = System.nanoTime();
                }
                connection.fireChannelRead(bytes);
            }
        };
    }

    @Override
    public void handlerAdded(ChannelHandlerContext connection) {
        checkAfter(connection, headNanos);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext connection) {
        requireNonNull(nextCheck).cancel(false);
    }

    @Override
    public void channelRead(ChannelHandlerContext connection, Object message) {
        if (message instanceof HttpRequest) {
            receiving = Receiving.BODY;
            unanswered++;
        }
        if (message instanceof LastHttpContent) {
            receiving = Receiving.NOTHING;
        }
        connection.fireChannelRead(message);
    }

    @Override
    public void write(ChannelHandlerContext connection, Object message, ChannelPromise written) {
        lastWroteAt = System.nanoTime();
        if (unanswered > 0 && endsAReply(message)) {
            unanswered--;
        }
        connection.write(message, written);
    }

    public static boolean endsAReply(Object message) {
        return message instanceof LastHttpContent
                && !(message instanceof HttpResponse reply && reply.status().equals(HttpResponseStatus.CONTINUE));
    }

    private void check(ChannelHandlerContext connection) {
        long left;
        if (unanswered > 0 && connection.channel().isWritable()) {
            // The client is waiting for the gateway, and everything that the gateway waits for has its own timeout.
            left = headNanos;
        } else if (unanswered == 0 && receiving == Receiving.HEAD) {
            left = headBeganAt + headNanos - System.nanoTime();
        } else {
            left = lastWroteAt + idleNanos - System.nanoTime();
        }
        if (left > 0) {
            checkAfter(connection, Math.min(left, headNanos));
        } else {
            connection.close();
        }
    }

    private void checkAfter(ChannelHandlerContext connection, long nanos) {
        nextCheck = connection.executor().schedule(() -> check(connection), nanos, NANOSECONDS);
    }
}
