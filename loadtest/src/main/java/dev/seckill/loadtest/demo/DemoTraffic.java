package dev.seckill.loadtest.demo;

import dev.seckill.loadtest.client.BackgroundTasks;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.RecordingBuyer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends the demo's claims, and has each winner read the order and pay for it. */
final class DemoTraffic implements AutoCloseable {

    /** A winner keeps the connection until the order is paid, so on a slow machine payments go before new claims. */
    private static final int CONNECTIONS = 256;

    private static final int ONE_WINNER_LAPSES_IN = 10;

    private final DemoSize size;
    private final DemoBuyers callers;
    private final String saleId;
    private final CallHistory history;
    private final BackgroundTasks tasks = new BackgroundTasks();
    private final Set<String> orders = ConcurrentHashMap.newKeySet();
    private final AtomicInteger clicks = new AtomicInteger();
    private final AtomicInteger turn = new AtomicInteger();
    private final AtomicInteger winners = new AtomicInteger();
    private final AtomicInteger paid = new AtomicInteger();
    private final AtomicInteger unpaid = new AtomicInteger();
    private volatile boolean over;

    DemoTraffic(DemoSize size, DemoBuyers callers, String saleId, CallHistory history) {
        this.size = size;
        this.callers = callers;
        this.saleId = saleId;
        this.history = history;
    }

    void start() {
        for (int i = 0; i < CONNECTIONS; i++) {
            tasks.add(this::keepClicking);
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

    /** Returns how many winners have seen their order and left it unpaid. */
    int unpaid() {
        return unpaid.get();
    }

    boolean everyoneHasTried() {
        return turn.get() >= size.buyers() && clicks.get() >= size.requests();
    }

    /** Stops the clicks, and says whether the winners have finished too. */
    boolean finish() {
        over = true;
        return tasks.isDone();
    }

    void throwIfAClientFailed() {
        tasks.throwIfAnyFailed();
    }

    @Override
    public void close() {
        over = true;
        tasks.close();
    }

    private void keepClicking() {
        while (!over) {
            RecordingBuyer buyer = new RecordingBuyer(callers.next(turn::getAndIncrement), saleId, history);
            Call claim = buyer.claim(1);
            clicks.incrementAndGet();
            if (claim.namesAnOrder() && orders.add(claim.orderId())) {
                int place = winners.incrementAndGet();
                checkOut(buyer, claim.orderId(), place > size.units() || place % ONE_WINNER_LAPSES_IN != 0);
            }
        }
    }

    private void checkOut(RecordingBuyer winner, String orderId, boolean meansToPay) {
        boolean isPayable = winner.awaitWritten(orderId).answer().equals("PENDING_PAYMENT");
        (isPayable && meansToPay && pays(winner, orderId) ? paid : unpaid).incrementAndGet();
    }

    /** If the notice had to be repeated, only the order shows what became of it. */
    private static boolean pays(RecordingBuyer winner, String orderId) {
        return winner.pay(Payment.of(orderId, NewSale.PRICE)).answer().equals("PAID")
                || winner.watch(orderId, "PENDING_PAYMENT").answer().equals("PAID");
    }
}
