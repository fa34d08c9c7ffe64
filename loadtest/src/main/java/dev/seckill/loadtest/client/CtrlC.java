package dev.seckill.loadtest.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.seckill.launcher.process.ExitHook;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** Turns Ctrl-C into an interrupt of this thread, and holds the exit back until the thread has tidied up and closed this. */
public final class CtrlC implements AutoCloseable {

    private static final Duration TIDY_WITHIN = Duration.ofSeconds(90);

    private final Thread worker = Thread.currentThread();
    private final CountDownLatch tidied = new CountDownLatch(1);
    private final ExitHook hook = new ExitHook(this::interruptAndWait);
    private volatile boolean pressed;

    public boolean wasPressed() {
        return pressed;
    }

    /** Runs the work on a thread that Ctrl-C does not interrupt, and waits for it. */
    public static void shielded(Runnable work) {
        CompletableFuture.runAsync(work, Thread::startVirtualThread).join();
    }

    @Override
    public void close() {
        tidied.countDown();
        hook.cancel();
    }

    private void interruptAndWait() {
        pressed = true;
        worker.interrupt();
        try {
            if (!tidied.await(TIDY_WITHIN.toMillis(), MILLISECONDS)) {
                System.err.println("seckill: Gave up tidying. See ./seckill status for what still runs.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
