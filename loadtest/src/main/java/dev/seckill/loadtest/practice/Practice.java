package dev.seckill.loadtest.practice;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.History;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Retry;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.client.Shopper;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A small sale through each gateway, at whatever pace a cold stack can keep, that takes every busy path once. */
public final class Practice {
    private static final int BUYERS = 12;

    private Practice() {}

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
        History history = new History();
        Parallel.forEach(List.of(0, 1, 2), stream -> {
            for (int number = stream; number < BUYERS; number += 3) {
                buy(new Shopper(client.buyer("practice-" + number), saleId, history), stream == 0);
            }
        });
        operator.rebuild(saleId);
        Await.until(Duration.ofSeconds(10), () -> operator.books(saleId).balanced());
        operator.end(saleId);
    }

    private static void buy(Shopper shopper, boolean cancels) {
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
