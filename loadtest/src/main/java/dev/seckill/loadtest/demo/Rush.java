package dev.seckill.loadtest.demo;

import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Crowd;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Shopper;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The clicks of the audience, as fast as they are answered, and what the winners do next. */
final class Rush implements AutoCloseable {

    private static final int CONNECTIONS = 32;
    private static final int ONE_WINNER_LAPSES_IN = 10;

    private final Scale scale;
    private final Audience audience;
    private final Crowd crowd = new Crowd();
    private final Set<String> orders = ConcurrentHashMap.newKeySet();
    private final AtomicInteger clicks = new AtomicInteger();
    private final AtomicInteger turn = new AtomicInteger();
    private final AtomicInteger winners = new AtomicInteger();
    private final AtomicInteger paid = new AtomicInteger();
    private volatile boolean over;

    Rush(Scale scale, Audience audience) {
        this.scale = scale;
        this.audience = audience;
    }

    void start() {
        for (int i = 0; i < CONNECTIONS; i++) {
            crowd.add(this::keepClicking);
        }
    }

    int clicks() {
        return clicks.get();
    }

    int winners() {
        return winners.get();
    }

    int paid() {
        return paid.get();
    }

    boolean everyoneHasTried() {
        return turn.get() >= scale.buyers() && clicks.get() >= scale.requests();
    }

    /** Stops the clicks, and says whether the winners have finished too. */
    boolean finish() {
        over = true;
        return crowd.isDone();
    }

    @Override
    public void close() {
        over = true;
        crowd.close();
    }

    private void keepClicking() {
        while (!over) {
            Shopper shopper = audience.next(turn::getAndIncrement);
            Call claim = shopper.claim(1);
            clicks.incrementAndGet();
            if (claim.namesAnOrder() && orders.add(claim.orderId())) {
                int place = winners.incrementAndGet();
                if (place > scale.units() || place % ONE_WINNER_LAPSES_IN != 0) {
                    crowd.add(() -> checkOut(shopper, claim.orderId()));
                }
            }
        }
    }

    private void checkOut(Shopper winner, String orderId) {
        if (winner.watch(orderId, "QUEUED").answer().equals("PENDING_PAYMENT")) {
            winner.pay(Payment.of(orderId, NewSale.PRICE));
            if (winner.watch(orderId, "PENDING_PAYMENT").answer().equals("PAID")) {
                paid.incrementAndGet();
            }
        }
    }
}
