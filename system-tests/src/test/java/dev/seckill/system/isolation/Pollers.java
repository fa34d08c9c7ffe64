package dev.seckill.system.isolation;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.RawConnection;
import dev.seckill.system.support.RawConnections;
import dev.seckill.system.support.Stopwatch;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Clients that each repeat one request on a connection of their own while a test does something else. */
final class Pollers implements AutoCloseable {
    /** They stop by themselves after this long, even if their test hangs. */
    private static final Duration LIFETIME = Duration.ofSeconds(90);

    private static final int REQUESTS_EACH_MAX = 5_000;

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<Integer, Reply> firstByStatus = new ConcurrentHashMap<>();
    private final AtomicInteger replies = new AtomicInteger();
    private final Stopwatch age = new Stopwatch();
    private final RawConnections connections;
    private final List<CompletableFuture<Void>> loops;
    private volatile boolean stopping;

    /** Each waits for the pause between a reply and its next request. Their starts are spread over one pause. */
    Pollers(LocalStack stack, List<Request> requests, Duration pause) {
        connections = RawConnections.open(stack, requests.size());
        loops = IntStream.range(0, requests.size())
                .mapToObj(number -> CompletableFuture.runAsync(
                        () -> {
                            Await.elapse(pause.multipliedBy(number).dividedBy(requests.size()));
                            poll(connections.all().get(number), requests.get(number), pause);
                        },
                        threads))
                .toList();
    }

    /** Returns the first reply that had this status. */
    Reply awaitStatus(int status) {
        eventually().untilAsserted(() -> assertThat(statuses()).contains(status));
        return firstByStatus.get(status);
    }

    void awaitMoreReplies(int count) {
        int wanted = replies.get() + count;
        eventually().pollInterval(Duration.ofMillis(10)).until(() -> replies.get() >= wanted);
    }

    Set<Integer> statuses() {
        return Set.copyOf(firstByStatus.keySet());
    }

    /** Hangs up. Fails if a request got no reply before that. */
    @Override
    public void close() {
        stopping = true;
        connections.close();
        threads.close();
        loops.forEach(CompletableFuture::join);
    }

    private void poll(RawConnection connection, Request request, Duration pause) {
        try {
            for (int sent = 0;
                    sent < REQUESTS_EACH_MAX && !stopping && age.elapsed().compareTo(LIFETIME) < 0;
                    sent++) {
                Reply reply = connection.exchange(request);
                firstByStatus.putIfAbsent(reply.status(), reply);
                replies.incrementAndGet();
                Await.elapse(pause);
            }
        } catch (UncheckedIOException e) {
            if (!stopping) {
                throw e;
            }
        }
    }
}
