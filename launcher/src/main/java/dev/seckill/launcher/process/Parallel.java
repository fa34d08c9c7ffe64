package dev.seckill.launcher.process;

import dev.seckill.launcher.LauncherException;
import java.util.Collection;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Does one thing to several items at once. */
public final class Parallel {

    private Parallel() {}

    /** Lets every action finish, even if one fails. */
    public static <T> void forEach(Collection<T> items, Consumer<T> action) {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            untilFirstFailure(threads, items, action);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The completion service hands each future back.
    static <T> void untilFirstFailure(Executor threads, Collection<T> items, Consumer<T> action) {
        CompletionService<T> finished = new ExecutorCompletionService<>(threads);
        items.forEach(item -> finished.submit(() -> action.accept(item), item));
        try {
            for (int left = items.size(); left > 0; left--) {
                finished.take().get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (InterruptedException e) {
            throw LauncherException.interrupted(e);
        }
    }
}
