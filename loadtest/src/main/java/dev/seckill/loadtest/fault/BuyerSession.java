package dev.seckill.loadtest.fault;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.BackgroundTasks;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.RecordingBuyer;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;

/** What one buyer does, from the first click to paying, cancelling or walking away. */
record BuyerSession(
        RecordingBuyer buyer,
        SplittableRandom random,
        Semaphore unitsToKeep,
        BackgroundTasks tasks,
        Runnable onFirstAnswer)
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
            first = buyer.claim(quantity);
        } finally {
            onFirstAnswer.run();
        }
        Call claim = retryWhileInDoubt(first, quantity);
        if (!claim.namesAnOrder()) {
            return;
        }
        Payment payment = Payment.of(claim.orderId(), quantity * NewSale.PRICE);
        Call order = buyer.watch(claim.orderId(), "QUEUED");
        if (order.status() != 200 || order.answer().equals("REJECTED")) {
            // The buyer pays anyway, because a payment for a claim that Redis has lost must be recorded too.
            buyer.pay(payment);
        } else {
            follow(plan.mayKeepUnits() && !unitsToKeep.tryAcquire(quantity) ? Plan.CANCEL : plan, payment, quantity);
        }
    }

    private void claim(int quantity) {
        retryWhileInDoubt(buyer.claim(quantity), quantity);
    }

    @CanIgnoreReturnValue
    private Call retryWhileInDoubt(Call first, int quantity) {
        Call claim = first;
        for (int clicks = 1; claim.inDoubt() && clicks < CLICKS_MAX; clicks++) {
            Await.elapse(BEFORE_CLICKING_AGAIN);
            claim = buyer.claim(quantity);
        }
        return claim;
    }

    private void follow(Plan plan, Payment payment, int quantity) {
        String orderId = payment.orderId();
        switch (plan) {
            case PAY -> buyer.pay(payment);
            case PAY_TWICE -> {
                tasks.add(() -> buyer.pay(payment));
                buyer.pay(payment);
                buyer.pay(Payment.of(orderId, payment.amount()));
            }
            case PAY_WHILE_CANCELLING -> {
                tasks.add(() -> buyer.cancel(orderId));
                buyer.pay(payment);
            }
            case PAY_LATE -> {
                buyer.watch(orderId, "PENDING_PAYMENT");
                buyer.pay(payment);
            }
            case CANCEL -> buyer.cancel(orderId);
            case CANCEL_AND_CLAIM_AGAIN -> {
                buyer.cancel(orderId);
                Await.elapse(BEFORE_CLICKING_AGAIN);
                claim(quantity);
            }
            case CLICK_AGAIN_AND_LAPSE -> claim(quantity);
        }
    }
}
