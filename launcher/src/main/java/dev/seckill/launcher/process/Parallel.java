package dev.seckill.launcher.process;

import dev.seckill.launcher.LauncherException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs an action on several items in parallel. */
public final class Parallel {

    private Parallel() {}

    /** Lets every action finish, even if one fails. */
    public static <T> void forEach(Collection<T> items, Consumer<T> action) {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            untilFirstFailure(threads, items, action);
        }
    }

    /** Applies the function on a fixed number of threads, and returns the results in the order of the items. */
    public static <T, R> List<R> map(int threadCount, List<T> items, Function<T, R> function) {
        try (ExecutorService threads = Executors.newFixedThreadPool(threadCount)) {
            List<CompletableFuture<R>> results = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> function.apply(item), threads))
                    .toList();
            return results.stream().map(CompletableFuture::join).toList();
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
