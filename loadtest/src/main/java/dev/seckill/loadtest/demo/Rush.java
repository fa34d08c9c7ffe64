package dev.seckill.loadtest.demo;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Crowd;
import dev.seckill.loadtest.client.History;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Shopper;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** The clicks of the audience, and what the winners do next. */
final class Rush implements AutoCloseable {

    private static final int CONNECTIONS = 32;
    private static final int ONE_WINNER_LAPSES_IN = 10;
    private static final int TILLS = 8;

    /** On a slow machine a longer queue would outlast the payment window, and nobody would ever pay in time. */
    private static final int QUEUE_MAX = 200;

    /** The clients share the machine with the stack. Clicking flat out, they would leave the winners no time to pay. */
    private static final Duration PAUSE_WHILE_WINNERS_PAY = Duration.ofMillis(40);

    private final Scale scale;
    private final Audience audience;
    private final String saleId;
    private final History history;
    private final Semaphore tills = new Semaphore(TILLS, true);
    private final Semaphore placesInQueue = new Semaphore(QUEUE_MAX);
    private final Crowd crowd = new Crowd();
    private final Set<String> orders = ConcurrentHashMap.newKeySet();
    private final AtomicInteger clicks = new AtomicInteger();
    private final AtomicInteger turn = new AtomicInteger();
    private final AtomicInteger winners = new AtomicInteger();
    private final AtomicInteger paid = new AtomicInteger();
    private volatile boolean over;

    Rush(Scale scale, Audience audience, String saleId, History history) {
        this.scale = scale;
        this.audience = audience;
        this.saleId = saleId;
        this.history = history;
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

    void throwIfAClientFailed() {
        crowd.throwIfAnyFailed();
    }

    @Override
    public void close() {
        over = true;
        crowd.close();
    }

    private void keepClicking() {
        while (!over) {
            if (tills.hasQueuedThreads()) {
                Await.elapse(PAUSE_WHILE_WINNERS_PAY);
            }
            Shopper shopper = new Shopper(audience.next(turn::getAndIncrement), saleId, history);
            Call claim = shopper.claim(1);
            clicks.incrementAndGet();
            if (claim.namesAnOrder() && orders.add(claim.orderId())) {
                int place = winners.incrementAndGet();
                if (place > scale.units() || place % ONE_WINNER_LAPSES_IN != 0) {
                    placesInQueue.acquireUninterruptibly();
                    crowd.add(() -> checkOut(shopper, claim.orderId()));
                }
            }
        }
    }

    private void checkOut(Shopper winner, String orderId) {
        tills.acquireUninterruptibly();
        try {
            if (!over && winner.watch(orderId, "QUEUED").answer().equals("PENDING_PAYMENT") && pays(winner, orderId)) {
                paid.incrementAndGet();
            }
        } finally {
            tills.release();
            placesInQueue.release();
        }
    }

    /** If the notice had to be repeated, only the order shows what became of it. */
    private static boolean pays(Shopper winner, String orderId) {
        return winner.pay(Payment.of(orderId, NewSale.PRICE)).answer().equals("PAID")
                || winner.watch(orderId, "PENDING_PAYMENT").answer().equals("PAID");
    }
}
