package dev.seckill.common.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatcherTest {
    private final Queue<Runnable> due = new ArrayDeque<>();
    private final List<Long> waits = new ArrayList<>();
    private final List<Sent> sent = new ArrayList<>();

    /** Nothing falls due until the test says so. */
    private final ScheduledExecutorService timer = new ScheduledThreadPoolExecutor(0) {
        @Override
        public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
            due.add(task);
            waits.add(unit.toMillis(delay));
            return null;
        }
    };

    private final Batcher<String, Integer, Integer> batcher = new Batcher<>(timer, Duration.ZERO, (key, items) -> {
        sent.add(new Sent(key, items, new CompletableFuture<>()));
        return sent.getLast().answers();
    });

    private record Sent(String key, List<Integer> items, CompletableFuture<List<Integer>> answers) {}

    @Test
    void itemsThatArriveTogetherShareABatchOfTheirKeyAndEachGetsItsOwnAnswer() {
        var answers = List.of(batcher.add("a", 1), batcher.add("b", 2), batcher.add("a", 3));
        letTimePass();
        assertThat(sent).extracting(Sent::items).containsExactly(List.of(1, 3), List.of(2));

        sent.getFirst().answers().complete(List.of(10, 30));
        sent.getLast().answers().completeExceptionally(new IOException());
        assertThat(answers.get(0)).isCompletedWithValue(10);
        assertThat(answers.get(1)).isCompletedExceptionally();
        assertThat(answers.get(2)).isCompletedWithValue(30);
    }

    @Test
    void aFullBatchLeavesAtOnceAndOnlyOnce() {
        var answers =
                IntStream.range(0, 257).mapToObj(item -> batcher.add("a", item)).toList();
        assertThat(sent).extracting(batch -> batch.items().size()).containsExactly(256);
        letTimePass();
        assertThat(sent).extracting(batch -> batch.items().size()).containsExactly(256, 1);
        assertThat(answers).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void aKeyWhoseBatchesHangIsRefusedUntilOneIsAnsweredWhileOtherKeysGoOn() {
        for (int batch = 0; batch < Batcher.IN_FLIGHT_MAX; batch++) {
            assertThat(sendAlone("stuck")).isNotDone();
        }
        assertThat(sendAlone("stuck")).isCompletedExceptionally();
        assertThat(sendAlone("healthy")).isNotDone();

        sent.getFirst().answers().complete(List.of(0));
        assertThat(sendAlone("stuck")).isNotDone();
        assertThat(sent).hasSize(Batcher.IN_FLIGHT_MAX + 2);
    }

    @Test
    void aReceiverThatFallsBehindGetsItsBatchesLessOften() {
        for (int batch = 0; batch < 8; batch++) {
            assertThat(sendAlone("slow")).isNotDone();
        }

        assertThat(waits).containsExactly(0L, 50L, 50L, 50L, 50L, 100L, 150L, 200L);
    }

    @Test
    void anItemThatTheReceiverLeavesOutFailsInsteadOfWaitingForEver() {
        var answers = List.of(batcher.add("a", 1), batcher.add("a", 2));
        letTimePass();
        sent.getFirst().answers().complete(List.of(10));
        assertThat(answers.getLast()).isCompletedExceptionally();
    }

    private CompletableFuture<Integer> sendAlone(String key) {
        var answer = batcher.add(key, 0);
        letTimePass();
        return answer;
    }

    private void letTimePass() {
        while (!due.isEmpty()) {
            due.remove().run();
        }
    }
}
