package dev.seckill.system.upgrade;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.RecordingBuyer;
import dev.seckill.loadtest.client.Retry;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.AbstractStackTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** New buyers at one gateway, who claim, read their order, and pay or cancel, until this is closed. */
final class Buyers implements AutoCloseable {
    static final int BUYERS_MAX = 2_000;

    private static final int AT_A_TIME = 2;
    private static final int ONE_CANCELS_IN = 3;
    private static final Duration PACE = Duration.ofMillis(200);

    private final SeckillClient gateway;
    private final String saleId;
    private final CallHistory history;

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicInteger arrived = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private final List<CompletableFuture<Void>> streams;
    private volatile boolean leaving;

    Buyers(SeckillClient gateway, String saleId, CallHistory history) {
        this.gateway = gateway;
        this.saleId = saleId;
        this.history = history;
        streams = Stream.generate(() -> CompletableFuture.runAsync(this::keepBuying, threads))
                .limit(AT_A_TIME)
                .toList();
    }

    /** Waits until some who had not yet arrived have paid, and one has cancelled. */
    void awaitMorePurchases() {
        int wanted = arrived.get() + ONE_CANCELS_IN + AT_A_TIME;
        eventually().until(() -> {
            streams.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
            return finished.get() >= wanted;
        });
    }

    /** Lets those who have begun finish, and fails if one of them could not. */
    @Override
    public void close() {
        leaving = true;
        threads.close();
        streams.forEach(CompletableFuture::join);
    }

    private void keepBuying() {
        for (int buyers = 0; buyers < BUYERS_MAX / AT_A_TIME && !leaving; buyers++) {
            buy(arrived.incrementAndGet() % ONE_CANCELS_IN == 0);
            finished.incrementAndGet();
            Await.elapse(PACE);
        }
    }

    private void buy(boolean cancels) {
        var shopper = new RecordingBuyer(gateway.buyer(AbstractStackTest.newBuyerId()), saleId, history);
        Call claim = Retry.whileInDoubt(() -> shopper.fromNewAddress().claim(1));
        assertThat(claim.orderId()).as("the order in %s", claim).isNotEmpty();
        assertThat(shopper.watch(claim.orderId(), "QUEUED").answer()).isEqualTo("PENDING_PAYMENT");
        if (cancels) {
            assertThat(shopper.cancel(claim.orderId()).answer()).isEqualTo("CANCELLED");
        } else {
            assertThat(shopper.pay(Payment.of(claim.orderId(), NewSale.PRICE)).answer())
                    .isIn("PAID", "DUPLICATE");
        }
    }
}
