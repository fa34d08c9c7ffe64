package dev.seckill.loadtest.chaos;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Crowd;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Shopper;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;

/** What one buyer does, from the first click to paying, cancelling or walking away. */
record Visit(Shopper shopper, SplittableRandom random, Semaphore unitsToKeep, Crowd crowd, Runnable onFirstAnswer)
        implements Runnable {

    private static final int CLICKS_MAX = 3;
    private static final Duration BEFORE_CLICKING_AGAIN = Duration.ofMillis(500);

    private enum Plan {
        PAY,
        PAY_TWICE,
        PAY_WHILE_CANCELLING,
        PAY_LATE,
        CANCEL,
        CANCEL_AND_CLAIM_AGAIN,
        CLICK_AGAIN_AND_LAPSE;

        boolean mayKeepUnits() {
            return this == PAY || this == PAY_TWICE || this == PAY_WHILE_CANCELLING;
        }
    }

    @Override
    public void run() {
        int quantity = 1 + random.nextInt(2);
        Plan plan = Plan.values()[random.nextInt(Plan.values().length)];
        Call first;
        try {
            first = shopper.claim(quantity);
        } finally {
            onFirstAnswer.run();
        }
        Call claim = insist(first, quantity);
        if (!claim.namesAnOrder()) {
            return;
        }
        Payment payment = Payment.of(claim.orderId(), quantity * NewSale.PRICE);
        Call order = shopper.watch(claim.orderId(), "QUEUED");
        if (order.status() != 200 || order.answer().equals("REJECTED")) {
            // Money for a claim that Redis has lost must be kept track of too.
            shopper.pay(payment);
        } else {
            follow(plan.mayKeepUnits() && !unitsToKeep.tryAcquire(quantity) ? Plan.CANCEL : plan, payment, quantity);
        }
    }

    private void claim(int quantity) {
        insist(shopper.claim(quantity), quantity);
    }

    @CanIgnoreReturnValue
    private Call insist(Call first, int quantity) {
        Call claim = first;
        for (int clicks = 1; claim.inDoubt() && clicks < CLICKS_MAX; clicks++) {
            Await.elapse(BEFORE_CLICKING_AGAIN);
            claim = shopper.claim(quantity);
        }
        return claim;
    }

    private void follow(Plan plan, Payment payment, int quantity) {
        String orderId = payment.orderId();
        switch (plan) {
            case PAY -> shopper.pay(payment);
            case PAY_TWICE -> {
                crowd.add(() -> shopper.pay(payment));
                shopper.pay(payment);
                shopper.pay(Payment.of(orderId, payment.amount()));
            }
            case PAY_WHILE_CANCELLING -> {
                crowd.add(() -> shopper.cancel(orderId));
                shopper.pay(payment);
            }
            case PAY_LATE -> {
                shopper.watch(orderId, "PENDING_PAYMENT");
                shopper.pay(payment);
            }
            case CANCEL -> shopper.cancel(orderId);
            case CANCEL_AND_CLAIM_AGAIN -> {
                shopper.cancel(orderId);
                Await.elapse(BEFORE_CLICKING_AGAIN);
                claim(quantity);
            }
            case CLICK_AGAIN_AND_LAPSE -> claim(quantity);
        }
    }
}
