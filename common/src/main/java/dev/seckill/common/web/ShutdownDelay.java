package dev.seckill.common.web;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import org.springframework.context.SmartLifecycle;

/**
 * Keeps the port open for a moment after {@code /readyz} has begun to fail. The gateways then stop sending to this
 * instance before it stops listening, so that no request meets a closed port.
 */
final class ShutdownDelay implements SmartLifecycle {
    /** Long enough for two of the gateway's health checks. */
    private static final Duration DELAY = Duration.ofSeconds(1);

    private volatile boolean running;

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        Uninterruptibles.sleepUninterruptibly(DELAY);
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
