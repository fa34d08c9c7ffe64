package dev.seckill.loadtest.client;

import dev.seckill.launcher.LauncherException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Runs tasks on virtual threads and remembers the first failure. Closing it interrupts the tasks. */
public final class BackgroundTasks implements AutoCloseable {

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicReference<RuntimeException> firstFailure = new AtomicReference<>();

    public void add(Runnable person) {
        busy.incrementAndGet();
        threads.execute(() -> {
            try {
                person.run();
            } catch (RuntimeException e) {
                firstFailure.compareAndSet(null, e);
            } finally {
                busy.decrementAndGet();
            }
        });
    }

    /** Returns whether every task has finished, and throws if any has failed. */
    public boolean isDone() {
        boolean done = busy.get() == 0;
        throwIfAnyFailed();
        return done;
    }

    public void throwIfAnyFailed() {
        RuntimeException failure = firstFailure.get();
        if (failure != null) {
            throw new LauncherException("A simulated client failed: " + failure, failure);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }
}
