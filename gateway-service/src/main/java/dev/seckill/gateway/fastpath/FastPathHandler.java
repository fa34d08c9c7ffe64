package dev.seckill.gateway.fastpath;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Throwables;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.ConnectionTimeoutHandler;
import dev.seckill.gateway.http.CorsPolicy;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.RequestHandler;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers claims, buyers' reads and payment notices directly behind one connection's HTTP decoder, because the work that
 * Reactor and WebFlux do for a request costs more than answering it. It takes keep-alive HTTP/1.1 requests with a small
 * body of known length. Other requests pass to Spring Cloud Gateway, whose routes call the same filters and handlers.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection.
final class FastPathHandler extends ChannelDuplexHandler {
    private static final Logger log = LoggerFactory.getLogger(FastPathHandler.class);

    private final List<RequestHandler> handlers;
    private final CorsPolicy cors;
    private final FastPathShutdown shutdown;

    /** The messages of pipelined requests, which must wait so that replies leave in the order of their requests. */
    private final Queue<Object> pipelined = new ArrayDeque<>(0);

    /** The number of requests that have passed to Reactor and are unanswered. No reply from here may overtake theirs. */
    private int passedOn;

    /** Not null while the body of a request that this handler has taken is arriving. */
    private @Nullable IncomingBody body;

    private boolean awaitingReply;
    private boolean mustFlushAndRead;
    private @Nullable ChannelPromise deferredClose;

    FastPathHandler(List<RequestHandler> handlers, CorsPolicy cors, FastPathShutdown shutdown) {
        this.handlers = handlers;
        this.cors = cors;
        this.shutdown = shutdown;
    }

    @Override
    public void channelRead(ChannelHandlerContext connection, Object message) {
        if (isBlocked()) {
            // Reading stops, so that a client cannot fill the heap with requests that have to wait.
            connection.channel().config().setAutoRead(false);
            pipelined.add(message);
            return;
        }
        if (message instanceof HttpRequest request && !tryToHandle(connection, request)) {
            passedOn++;
        }
        IncomingBody arriving = body;
        if (arriving == null) {
            connection.fireChannelRead(message);
            return;
        }
        if (message instanceof LastHttpContent) {
            body = null;
        }
        if (awaitingReply && message instanceof HttpContent content) {
            arriving.append(content);
        }
        ReferenceCountUtil.release(message);
        mustFlushAndRead = true;
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext connection) {
        if (mustFlushAndRead) {
            mustFlushAndRead = false;
            connection.flush();
            if (awaitingReply && body != null) {
                body.startTimeout(connection.executor());
            }
            // Reactor asks for the next request only after it has answered one itself.
            if (passedOn == 0 && pipelined.isEmpty()) {
                connection.read();
            }
        }
        connection.fireChannelReadComplete();
    }

    @Override
    public void write(ChannelHandlerContext connection, Object message, ChannelPromise written) {
        if (passedOn > 0 && ConnectionTimeoutHandler.endsAReply(message)) {
            passedOn--;
        }
        connection.write(message, written);
    }

    /** At a shutdown, Reactor closes every connection on which it has no request of its own. */
    @Override
    public void close(ChannelHandlerContext connection, ChannelPromise closed) {
        if (awaitingReply && deferredClose == null) {
            deferredClose = closed;
        } else {
            connection.close(closed);
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext connection) {
        pipelined.forEach(ReferenceCountUtil::release);
        pipelined.clear();
    }

    private boolean isBlocked() {
        return awaitingReply && body == null;
    }

    private boolean tryToHandle(ChannelHandlerContext connection, HttpRequest head) {
        if (passedOn > 0 || !connection.channel().isWritable() || !isPlain(head)) {
            return false;
        }
        var incoming = new IncomingBody();
        var request = new ClientRequest(
                head.method(),
                head.uri(),
                head.headers(),
                (InetSocketAddress) connection.channel().remoteAddress(),
                incoming::future);
        for (RequestHandler handler : handlers) {
            if (handler.matches(request)) {
                body = incoming;
                send(connection, head, replyOf(handler, request));
                return true;
            }
        }
        return false;
    }

    private void send(ChannelHandlerContext connection, HttpRequest head, CompletableFuture<Reply> reply) {
        if (reply.isDone()) {
            writeReply(connection, head, reply.join());
            return;
        }
        awaitingReply = true;
        CompletableFuture<?> written = shutdown.begin();
        reply.thenAcceptAsync(
                answer -> {
                    awaitingReply = false;
                    writeReply(connection, head, answer);
                    resume(connection);
                    written.complete(null);
                },
                connection.executor());
    }

    /** Runs the deferred close, or processes the pipelined requests, that had to wait for a reply. */
    private void resume(ChannelHandlerContext connection) {
        if (deferredClose != null) {
            connection.flush().close(deferredClose);
            return;
        }
        while (!pipelined.isEmpty() && !isBlocked()) {
            channelRead(connection, pipelined.remove());
        }
        mustFlushAndRead = true;
        channelReadComplete(connection);
    }

    private void writeReply(ChannelHandlerContext connection, HttpRequest head, Reply reply) {
        FullHttpResponse message = reply.message();
        if (cors.isOn()) {
            // The reply's own headers are shared with other connections, so the additions go on a copy.
            message = message.replace(message.content());
            cors.addHeaders(head.headers().get(HttpHeaderNames.ORIGIN), message.headers()::add);
        }
        connection.write(message, connection.voidPromise());
    }

    /** Calls the handler and turns any failure into an error reply, so the returned future never fails. */
    private static CompletableFuture<Reply> replyOf(RequestHandler handler, ClientRequest request) {
        try {
            return handler.handle(request).exceptionally(FastPathHandler::replyTo);
        } catch (RuntimeException e) {
            return completedFuture(replyTo(e));
        }
    }

    private static Reply replyTo(Throwable failure) {
        if (Throwables.getRootCause(failure) instanceof ProblemException refused) {
            return Reply.of(refused.problem());
        }
        log.error("A request failed", failure);
        return Reply.of(Problem.of(ErrorCode.INTERNAL_ERROR));
    }

    private static boolean isPlain(HttpRequest request) {
        return request.decoderResult().isSuccess()
                && request.protocolVersion().equals(HttpVersion.HTTP_1_1)
                && HttpUtil.isKeepAlive(request)
                && !request.headers().contains(HttpHeaderNames.EXPECT)
                && !request.headers().contains(HttpHeaderNames.TRANSFER_ENCODING)
                && HttpUtil.getContentLength(request, 0L) <= JsonBody.BYTES_MAX;
    }
}
