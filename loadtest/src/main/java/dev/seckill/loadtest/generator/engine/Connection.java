package dev.seckill.loadtest.generator.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import org.jspecify.annotations.Nullable;

/** One kept-alive connection, with at most one request under way. */
final class Connection extends ChannelInboundHandlerAdapter {
    interface Listener {
        void free(Connection connection);

        void answered(Arrival arrival, Response response);

        void unanswered(Arrival arrival, String outcome);

        void closed(Connection connection);
    }

    /** A session, and the time at which its first request was due. */
    record Arrival(Session session, long dueAt) {}

    private final Channel channel;
    private final Listener listener;
    private final ReplyParser parser = new ReplyParser();
    private @Nullable Arrival awaited;
    private long replyDueAt;

    Connection(Channel channel, Listener listener) {
        this.channel = channel;
        this.listener = listener;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed write comes back through exceptionCaught.
    void send(Arrival arrival, long now) {
        awaited = arrival;
        replyDueAt = now + arrival.session().longPoll().toNanos();
        channel.writeAndFlush(arrival.session().request(channel.alloc()), channel.voidPromise());
    }

    void giveUpIfDueBefore(long time) {
        if (awaited != null && replyDueAt < time) {
            giveUp(Outcomes.TIMED_OUT);
            close();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        String text = bytes.toString(ISO_8859_1);
        bytes.release();
        Response reply = parser.feed(text);
        if (reply == null) {
            return;
        }
        Arrival arrival = awaited;
        awaited = null;
        if (arrival != null) {
            listener.answered(arrival, reply);
        }
        if (arrival != null && !reply.isLast()) {
            listener.free(this);
        } else {
            close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        giveUp(Outcomes.CONNECTION_LOST);
        listener.closed(this);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close();
    }

    private void giveUp(String outcome) {
        if (awaited != null) {
            listener.unanswered(awaited, outcome);
            awaited = null;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // channelInactive follows.
    private void close() {
        channel.close();
    }
}
