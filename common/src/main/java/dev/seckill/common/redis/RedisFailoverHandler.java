package dev.seckill.common.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Closes a connection whose Redis has become a replica, has lost its replicas or has stopped answering. Lettuce then connects again, and only then
 * does it ask Sentinel or the name server where the primary is. Without this it would keep the old connection, because
 * neither a demoted primary nor a machine that has lost power closes it.
 */
public final class RedisFailoverHandler extends ChannelDuplexHandler {
    /** The second is the answer of a primary that is cut off from its replicas, if it has {@code min-replicas-to-write}. */
    private static final List<String> ERRORS = List.of("READONLY ", "NOREPLICAS ");

    private static final List<ByteBuf> REFUSALS = ERRORS.stream()
            .map(error -> Unpooled.wrappedBuffer(("-" + error).getBytes(US_ASCII)))
            .toList();

    /** Checks are counted in place of time, so that a pause of this process is not taken for silence from Redis. */
    private static final int SILENT_CHECKS_MAX = 3;

    private boolean awaitsReply;
    private int silentChecks;
    private @Nullable Future<?> checks;

    /** Tells whether an error from Redis means that the connection should look for the primary again. */
    public static boolean isRefusal(@Nullable String error) {
        return error != null && ERRORS.stream().anyMatch(error::startsWith);
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        checks = context.executor().scheduleWithFixedDelay(() -> closeIfSilent(context), 1, 1, SECONDS);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        if (checks != null) {
            checks.cancel(false);
        }
    }

    @Override
    public void write(ChannelHandlerContext context, Object command, ChannelPromise promise) {
        awaitsReply = true;
        var unused = context.write(command, promise);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object replies) {
        awaitsReply = false;
        silentChecks = 0;
        // A refusal that follows another reply in the same packet is missed, but the next one is seen.
        boolean refused = replies instanceof ByteBuf bytes && startsWithRefusal(bytes);
        context.fireChannelRead(replies);
        if (refused) {
            var unused = context.close();
        }
    }

    private static boolean startsWithRefusal(ByteBuf bytes) {
        for (ByteBuf refusal : REFUSALS) {
            if (ByteBufUtil.equals(bytes, bytes.readerIndex(), refusal, 0, refusal.readableBytes())) {
                return true;
            }
        }
        return false;
    }

    private void closeIfSilent(ChannelHandlerContext context) {
        if (awaitsReply && ++silentChecks > SILENT_CHECKS_MAX) {
            var unused = context.close();
        }
    }
}
