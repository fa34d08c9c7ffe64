package dev.seckill.loadtest.load.generator;

import dev.seckill.launcher.LauncherException;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Sends claims from one thread. A latency runs from when its request was due, not from when it was sent, so a server
 * that stalls is charged for everyone it kept waiting.
 *
 * @param timeout how long a request waits for a connection, and then how long for its reply
 */
public record LoadGenerator(int connections, Duration timeout) {
    public Measurements send(Claims claims, Arrivals arrivals) {
        return send(claims, arrivals, second -> {});
    }

    /** Tells the listener of each second as it ends, on the sending thread. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    public Measurements send(Claims claims, Arrivals arrivals, Consumer<Second> listener) {
        EventLoopGroup thread = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        try {
            return new Run(this, claims, arrivals, listener, thread.next())
                    .start()
                    .get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof LauncherException known ? known : new IllegalStateException(e);
        } catch (InterruptedException e) {
            throw LauncherException.interrupted(e);
        } finally {
            thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }
}
