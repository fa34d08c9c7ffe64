package dev.seckill.loadtest.load.generator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/** One kept-alive connection, with at most one request under way. */
final class Connection extends ChannelInboundHandlerAdapter {
    interface Listener {
        void free(Connection connection);

        void finished(String outcome, long dueAt);

        void closed(Connection connection);
    }

    private static final long IDLE = -1;

    private final Channel channel;
    private final Listener listener;
    private final ReplyParser parser = new ReplyParser();
    private long dueAt = IDLE;
    private long sentAt;

    Connection(Channel channel, Listener listener) {
        this.channel = channel;
        this.listener = listener;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed write comes back through exceptionCaught.
    void send(Claims claims, long dueAt, long now) {
        this.dueAt = dueAt;
        this.sentAt = now;
        channel.writeAndFlush(claims.next(channel.alloc()), channel.voidPromise());
    }

    void giveUpIfSentBefore(long time) {
        if (dueAt != IDLE && sentAt < time) {
            finish(Outcomes.TIMED_OUT);
            close();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        String text = bytes.toString(ISO_8859_1);
        bytes.release();
        ReplyParser.Parsed reply = parser.feed(text);
        if (reply == null) {
            return;
        }
        boolean reusable = dueAt != IDLE && !reply.isLast();
        finish(reply.outcome());
        if (reusable) {
            listener.free(this);
        } else {
            close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        finish(Outcomes.CONNECTION_LOST);
        listener.closed(this);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close();
    }

    private void finish(String outcome) {
        if (dueAt != IDLE) {
            listener.finished(outcome, dueAt);
            dueAt = IDLE;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // channelInactive follows.
    private void close() {
        channel.close();
    }
}
