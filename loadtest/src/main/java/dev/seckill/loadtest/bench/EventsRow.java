package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.receiver.Deliveries;
import dev.seckill.loadtest.receiver.EventReceiver;
import java.time.Duration;

/** Measures how fast a backlog of events reaches a slow receiver. All belong to one sale, and so to one partition. */
record EventsRow(BenchContext context, Figures figures) implements Runnable {
    private static final String SUBJECT = "A receiver that takes 100 ms";
    private static final Duration RECEIVER_TAKES = Duration.ofMillis(100);
    private static final int BACKLOG_PER_SECOND = 2_000;

    /** The backlog must be written before the sender times out on the events that the receiver is holding. */
    private static final int BACKLOG_MAX = 10_000;

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @Override
    public void run() {
        context.say("warming the events");
        context.inPeriods(context.options.warmUp().dividedBy(2), time -> deliver(time, new Figures()));
        context.inRounds("events", () -> deliver(context.options.round(), figures));
        figures.expectAtLeast(
                500, "Events delivered/s to a receiver that takes 100 ms", figures.median(SUBJECT, Measure.EVENTS));
    }

    /** If the sender empties the backlog early, the rate is calculated up to that moment. */
    private void deliver(Duration time, Figures into) {
        SeckillSeller seckill = context.seckill();
        BuyerPool pool = context.buyers.signIn(
                Math.clamp(time.toSeconds() * BACKLOG_PER_SECOND, BACKLOG_PER_SECOND, BACKLOG_MAX));
        // An order that costs nothing has its order.paid event as soon as it is written.
        String saleId = seckill.open(SeckillSeller.sale(pool.size() + 1).with("price", 0));
        EventReceiver receiver = context.idleReceiver();
        Deliveries events = receiver.watch(saleId);
        receiver.hold();
        long backlog = context.sell(seckill, saleId, pool, TIMEOUT);
        ResourceMeter meter = new ResourceMeter(seckill.processes());
        long start = System.nanoTime();
        receiver.answerAfter(RECEIVER_TAKES);
        long end = Await.until(time, () -> events.count() >= backlog) ? events.lastNanos() : System.nanoTime();
        long delivered = events.countBy(end);
        into.add(SUBJECT, Measure.EVENTS, delivered * 1e9 / (end - start));
        meter.read(delivered).addInFull(into, SUBJECT);
        receiver.answerAfter(Duration.ZERO);
        Await.require(TIMEOUT, "every order of sale " + saleId + " had its event", () -> events.count() >= backlog);
        seckill.close(saleId);
    }
}
