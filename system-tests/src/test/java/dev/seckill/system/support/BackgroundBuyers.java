package dev.seckill.system.support;

import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Reply;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** New buyers who keep claiming and reading their orders while a test does something else. */
public final class BackgroundBuyers implements AutoCloseable {
    private static final int AT_A_TIME = 3;
    private static final int BUYERS_MAX = 3_000;
    private static final Duration PACE = Duration.ofMillis(30);

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Queue<String> orderIds = new ConcurrentLinkedQueue<>();
    private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
    private final List<CompletableFuture<Void>> streams;
    private volatile boolean leaving;

    public BackgroundBuyers(Sale sale) {
        streams = Stream.generate(() -> CompletableFuture.runAsync(() -> keepBuying(sale), threads))
                .limit(AT_A_TIME)
                .toList();
    }

    public void awaitMoreOrders() {
        int wanted = orderIds.size() + 10;
        eventually().until(() -> orderIds.size() >= wanted);
    }

    public List<String> orderIds() {
        return List.copyOf(orderIds);
    }

    /** Returns every reply, including those after which a buyer retried. */
    public List<Reply> replies() {
        return List.copyOf(replies);
    }

    /** Fails if any request got no reply, or any buyer got no order. */
    @Override
    public void close() {
        leaving = true;
        threads.close();
        streams.forEach(CompletableFuture::join);
    }

    private void keepBuying(Sale sale) {
        for (int buyers = 0; buyers < BUYERS_MAX / AT_A_TIME && !leaving; buyers++) {
            Buyer buyer = sale.newBuyer();
            Reply claim = ask(() -> buyer.fromNewAddress().claim(sale.id()));
            assertThat(claim.orderId()).as("the order in %s", claim).isNotEmpty();
            orderIds.add(claim.orderId());
            ask(() -> buyer.order(claim.orderId())).expect(200);
            Await.elapse(PACE);
        }
    }

    private Reply ask(Supplier<Reply> call) {
        return answered(() -> {
            Reply reply = call.get();
            replies.add(reply);
            return reply;
        });
    }
}
