package dev.seckill.gateway.fastpath;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.primitives.Bytes;
import dev.seckill.gateway.http.RequestBodyReader;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** The body of a request that the fast path has taken. Its bytes are kept only while the request is unanswered. */
final class IncomingBody {
    private static final byte[] EMPTY = {};

    private final CompletableFuture<byte[]> complete = new CompletableFuture<>();
    private byte[] bytes = EMPTY;
    private boolean timed;

    CompletableFuture<byte[]> future() {
        return complete;
    }

    void append(HttpContent content) {
        if (content.content().isReadable()) {
            bytes = Bytes.concat(bytes, ByteBufUtil.getBytes(content.content()));
        }
        if (content instanceof LastHttpContent) {
            complete.complete(bytes);
        }
    }

    /** Gives the client a limited time to send the rest. Calling this again does not extend that time. */
    @SuppressWarnings("FutureReturnValueIgnored") // Neither of the two futures can fail unnoticed.
    void startTimeout(EventExecutor executor) {
        if (!complete.isDone() && !timed) {
            timed = true;
            Future<?> timeout = executor.schedule(
                    () -> complete.completeExceptionally(RequestBodyReader.timedOut()),
                    RequestBodyReader.WAIT_MAX.toNanos(),
                    NANOSECONDS);
            complete.whenComplete((body, failure) -> timeout.cancel(false));
        }
    }
}
