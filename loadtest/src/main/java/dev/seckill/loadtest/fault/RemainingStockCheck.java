package dev.seckill.loadtest.fault;

import static dev.seckill.loadtest.audit.Finding.Kind.PHANTOM;
import static dev.seckill.loadtest.audit.Finding.Kind.STRANDED;

import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.BackgroundTasks;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.RecordingBuyer;
import dev.seckill.loadtest.client.Retry;
import dev.seckill.loadtest.fault.injection.FaultContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The final check of a sale: new buyers can buy and pay for exactly the units that are reported as available. */
record RemainingStockCheck(BuyerFactory buyerFactory, String saleId) {

    static final int LOT_MAX = 20;

    /** Units that nobody can buy for this long count as stranded. It is long enough for an unpaid order to expire. */
    private static final Duration STUCK_AFTER = Duration.ofSeconds(6);

    List<Finding> buyExactly(int available) {
        int left = available;
        int lot = LOT_MAX;
        Instant progressAt = Instant.now();
        while (left > 0 && Instant.now().isBefore(progressAt.plus(STUCK_AFTER))) {
            int bought = buyInLots(left, lot);
            left -= bought;
            if (bought > 0) {
                progressAt = Instant.now();
            } else {
                lot = Math.max(1, lot / 4);
                Await.elapse(Duration.ofMillis(250));
            }
        }
        if (left > 0) {
            return List.of(STRANDED.about(
                    "fresh buyers",
                    left,
                    "%,d units were reported available, and %,d could be bought.",
                    available,
                    available - left));
        }
        RecordingBuyer oneTooMany = buyerFactory.newBuyer(saleId);
        Call claim = Retry.whileInDoubt(() -> oneTooMany.fromNewAddress().claim(1));
        return claim.answer().equals("SOLD_OUT")
                ? List.of()
                : List.of(PHANTOM.about(
                        "fresh buyers",
                        1,
                        "After the %,d units reported available, one more claim was told %d %s.",
                        available,
                        claim.status(),
                        claim.answer()));
    }

    /** Returns the units that were paid for. */
    private int buyInLots(int units, int lot) {
        AtomicInteger paidFor = new AtomicInteger();
        try (BackgroundTasks payers = new BackgroundTasks()) {
            for (int left = units; left > 0; left -= lot) {
                int quantity = Math.min(lot, left);
                RecordingBuyer buyer = buyerFactory.newBuyer(saleId);
                Call claim = Retry.whileInDoubt(() -> buyer.fromNewAddress().claim(quantity));
                if (!claim.namesAnOrder()) {
                    break;
                }
                payers.add(() -> paidFor.addAndGet(pays(buyer, claim.orderId(), quantity) ? quantity : 0));
            }
            FaultContext.waitUntil("the fresh buyers had paid", payers::isDone);
        }
        return paidFor.get();
    }

    private static boolean pays(RecordingBuyer buyer, String orderId, int quantity) {
        buyer.watch(orderId, "QUEUED");
        buyer.pay(Payment.of(orderId, quantity * NewSale.PRICE));
        return buyer.watch(orderId, "PENDING_PAYMENT").answer().equals("PAID");
    }
}
