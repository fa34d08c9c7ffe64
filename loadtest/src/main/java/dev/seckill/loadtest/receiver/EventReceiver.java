package dev.seckill.loadtest.receiver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.stack.StackOptions;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Plays the shop's event endpoint on loopback. It acknowledges every event from one thread and checks no signature, so
 * that it takes as little CPU time as possible from the stack.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The sender repeats an event whose reply is lost.
public final class EventReceiver implements AutoCloseable {
    public static final String SETTING = "seckill.events.url";

    /** This is an offset in a stack's block of ports, which neither the stack nor a baseline uses. */
    private static final int PORT = 46;

    private static final int EVENT_BYTES_MAX = 64 * 1024;

    private final EventLoopGroup thread = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final Queue<Runnable> held = new ArrayDeque<>();
    private volatile Consumer<String> listener = event -> {};
    private boolean isHolding;
    private Duration delay = Duration.ZERO;

    public EventReceiver(int port) {
        ChannelFuture bound = new ServerBootstrap()
                .group(thread)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(
                                        new HttpServerCodec(),
                                        new HttpObjectAggregator(EVENT_BYTES_MAX),
                                        new Handler());
                    }
                })
                .bind(Loopback.HOST, port)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new LauncherException(
                    "Cannot receive events on port %d: %s"
                            .formatted(port, bound.cause().getMessage()),
                    bound.cause());
        }
    }

    public static int portFor(StackOptions stack) {
        return stack.port() + PORT;
    }

    public static String urlFor(StackOptions stack) {
        return Loopback.httpUrl(portFor(stack)) + "/events";
    }

    public static boolean isNamedIn(StackOptions stack) {
        return urlFor(stack).equals(stack.settings().get(SETTING));
    }

    /** Starts counting the events of this sale, and stops counting those of the previous one. */
    public Deliveries watch(String saleId) {
        Deliveries fresh = new Deliveries(saleId);
        passEventsTo(fresh::add);
        return fresh;
    }

    /** Passes the body of each event that is acknowledged from now on to this listener alone. */
    public void passEventsTo(Consumer<String> newListener) {
        listener = newListener;
    }

    /** Answers nothing until {@link #answerAfter} is called, so that a backlog builds up. */
    public void hold() {
        thread.submit(() -> isHolding = true).syncUninterruptibly();
    }

    /** Sets the delay before each reply, and releases the events that were held with that same delay. */
    public void answerAfter(Duration time) {
        thread.submit(() -> {
                    delay = time;
                    isHolding = false;
                    while (!held.isEmpty()) {
                        answer(held.remove());
                    }
                })
                .syncUninterruptibly();
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly();
    }

    private void answer(Runnable reply) {
        if (isHolding) {
            held.add(reply);
        } else if (delay.isZero()) {
            reply.run();
        } else {
            thread.schedule(reply, delay.toMillis(), MILLISECONDS);
        }
    }

    private final class Handler extends SimpleChannelInboundHandler<FullHttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
            String event = request.content().toString(ISO_8859_1);
            answer(() -> {
                // If the sender has closed the connection, it will send the event again, so this attempt does not
                // count.
                if (context.channel().isActive()) {
                    listener.accept(event);
                    context.writeAndFlush(
                            new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.NO_CONTENT));
                }
            });
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }
}
