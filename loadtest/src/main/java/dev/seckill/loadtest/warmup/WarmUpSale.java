package dev.seckill.loadtest.warmup;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.RecordingBuyer;
import dev.seckill.loadtest.client.Retry;
import dev.seckill.loadtest.client.SeckillClient;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Warms up a stack with a small sale through each gateway, which runs every frequently used code path once. */
public final class WarmUpSale {
    private static final int BUYERS = 12;

    private WarmUpSale() {}

    public static void on(LocalStack stack) {
        try (SeckillClient client = SeckillClient.of(stack)) {
            stack.gatewayUrls().forEach(gateway -> through(client.at(gateway)));
        }
    }

    private static void through(SeckillClient client) {
        Operator operator = client.operator();
        String saleId = Await.value(Duration.ofMinutes(1), () -> Optional.of(operator.open(NewSale.withStock(BUYERS))))
                .orElseThrow(
                        () -> new LauncherException("The practice sale could not be opened. See the stack's logs."));
        CallHistory history = new CallHistory();
        Parallel.forEach(List.of(0, 1, 2), stream -> {
            for (int number = stream; number < BUYERS; number += 3) {
                buy(new RecordingBuyer(client.buyer("practice-" + number), saleId, history), stream == 0);
            }
        });
        operator.rebuild(saleId);
        Await.until(Duration.ofSeconds(10), () -> operator.books(saleId).balanced());
        operator.end(saleId);
    }

    private static void buy(RecordingBuyer shopper, boolean cancels) {
        Call claim = Retry.whileInDoubt(() -> shopper.fromNewAddress().claim(1));
        if (claim.namesAnOrder()) {
            shopper.watch(claim.orderId(), "QUEUED");
            if (cancels) {
                shopper.cancel(claim.orderId());
            } else {
                shopper.pay(Payment.of(claim.orderId(), NewSale.PRICE));
            }
            shopper.fromNewAddress().claim(1);
        }
    }
}
