package dev.seckill.launcher.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/**
 * Turns Ctrl-C into an interrupt of the current thread, and delays the JVM's exit until that thread has cleaned up and
 * closed this handler.
 */
public final class CtrlCHandler implements AutoCloseable {

    private static final Duration CLEAN_UP_TIMEOUT = Duration.ofSeconds(90);

    private final Thread worker = Thread.currentThread();
    private final CountDownLatch cleanedUp = new CountDownLatch(1);
    private final ExitHook hook = new ExitHook(this::interruptAndWait);
    private volatile boolean pressed;

    public boolean wasPressed() {
        return pressed;
    }

    /** Runs the work on a thread that Ctrl-C does not interrupt, and waits for it. */
    public static void uninterruptibly(Runnable work) {
        CompletableFuture.runAsync(work, Thread::startVirtualThread).join();
    }

    @Override
    public void close() {
        cleanedUp.countDown();
        hook.cancel();
    }

    private void interruptAndWait() {
        pressed = true;
        worker.interrupt();
        try {
            if (!cleanedUp.await(CLEAN_UP_TIMEOUT.toMillis(), MILLISECONDS)) {
                System.err.println("seckill: Gave up tidying. See ./seckill status for what still runs.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
