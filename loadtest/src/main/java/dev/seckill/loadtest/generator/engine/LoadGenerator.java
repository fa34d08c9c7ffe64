package dev.seckill.loadtest.generator.engine;

import dev.seckill.launcher.LauncherException;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Sends requests from one thread. A latency is measured from when the request was due, not from when it was sent, so a
 * stall counts against every request that it delayed. This avoids coordinated omission.
 *
 * @param timeout how long a request waits for a connection, and then how long for its reply
 */
public record LoadGenerator(int connections, Duration timeout) {
    public Measurements send(Workload workload, Arrivals arrivals) {
        return send(workload, arrivals, second -> {});
    }

    /** Calls the listener at the end of each second, on the sending thread. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    public Measurements send(Workload workload, Arrivals arrivals, Consumer<SecondStatistics> listener) {
        EventLoopGroup thread = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        try {
            return new GeneratorRun(this, workload, arrivals, listener, thread.next())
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
