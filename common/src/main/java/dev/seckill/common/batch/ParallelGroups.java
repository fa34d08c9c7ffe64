package dev.seckill.common.batch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Answers the items of a batch group by group, each on a thread of its own, so that a failure costs only its group. */
public final class ParallelGroups {
    private ParallelGroups() {}

    /**
     * Starts the work for every group at once, and may return before it is done.
     *
     * @param work takes a group's key and items, and returns a function from each item to its answer
     * @return a function from any item to its answer, which waits for the item's group and throws what its work threw
     */
    public static <I, K, A> Function<I, A> answer(
            List<I> items, Function<I, K> keyOf, BiFunction<K, List<I>, Function<I, A>> work) {
        Map<K, List<I>> members = items.stream().collect(groupingBy(keyOf));
        if (members.size() == 1) {
            // Most batches are of one group, and handing it to another thread would only add to their cost.
            try {
                return work.apply(Iterables.getOnlyElement(members.keySet()), items);
            } catch (RuntimeException e) {
                return item -> {
                    throw e;
                };
            }
        }
        Map<K, Supplier<Function<I, A>>> groups = new HashMap<>();
        members.forEach((key, group) -> groups.put(key, start(() -> work.apply(key, group))));
        return item -> requireNonNull(groups.get(keyOf.apply(item))).get().apply(item);
    }

    /** Runs the work for all items at once, and returns the results in their order. It throws the first failure. */
    @CanIgnoreReturnValue
    public static <I, R> List<R> runAll(List<I> items, Function<I, R> work) {
        List<Supplier<R>> started =
                items.stream().map(item -> start(() -> work.apply(item))).toList();
        return started.stream().map(Supplier::get).toList();
    }

    /** Starts the work on a virtual thread. The supplier waits for it, and throws what it threw. */
    public static <T> Supplier<T> start(Supplier<T> work) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(work, Thread::startVirtualThread);
        return () -> {
            try {
                return result.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        };
    }
}
