package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.seller.LoadDriver;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.JourneyWorkload;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import dev.seckill.loadtest.generator.engine.Step;
import dev.seckill.loadtest.receiver.Deliveries;
import java.time.Duration;
import java.util.StringJoiner;

/** Has new buyers make whole purchases: the claim, the read of the order, the payment, and the event that the shop receives. */
record Purchases(BenchContext context) {

    private static final String SCOPE = "member";

    /** A purchase mostly waits for its order to be written, so it takes more connections to keep the stack busy. */
    private static final int CONNECTIONS_FACTOR = 8;

    /** A purchase takes four requests, so a run needs only a quarter as many buyers as a run of claims. */
    private static final int REQUESTS_PER_PURCHASE = 4;

    void warm(Duration time) {
        context.inPeriods(
                time, period -> context.say("warming: %,.0f purchases/s".formatted(buy(period, new Figures(), ""))));
    }

    void measure(Figures into, String subject) {
        buy(context.options.round().multipliedBy(2), into, subject);
    }

    private double buy(Duration time, Figures into, String subject) {
        SeckillSeller seckill = context.seckill();
        LoadDriver buyers = LoadDriver.of(context.stack, CONNECTIONS_FACTOR * context.options.connections, SCOPE);
        BuyerPool pool = buyers.signIn(LoadDriver.enoughFor(time.dividedBy(REQUESTS_PER_PURCHASE)));
        String saleId = seckill.open(SeckillSeller.sale(pool.size() + 1).with("requiredScope", SCOPE));
        Deliveries events = context.idleReceiver().watch(saleId);
        JourneyWorkload journeys = new JourneyWorkload(new JourneyWorkload.Plan(
                seckill.writer(), saleId, pool, seckill.client().payments().key(), Step.CLAIM, false));
        ResourceMeter meter = new ResourceMeter(seckill.processes());
        Measurements measured = buyers.flood(journeys, pool.size(), time);
        long purchases =
                events.countBy(measured.startNanos() + measured.elapsed().toNanos());
        long paid = measured.count(Outcomes.ACCEPTED);
        meter.read(purchases).addInFull(into, subject);
        into.add(subject, Measure.PAYMENTS, measured.perSecond(paid));
        into.add(subject, Measure.PURCHASES, measured.perSecond(purchases));
        into.add(subject, Measure.P99, measured.latency().p99());
        if (paid < measured.requests()) {
            into.note("In one round, not every buyer got to pay: %s.".formatted(outcomesByStep(journeys)));
        }
        seckill.close(saleId);
        context.awaitEventsDelivered();
        return measured.perSecond(purchases);
    }

    private static String outcomesByStep(JourneyWorkload journeys) {
        StringJoiner counts = new StringJoiner(", ");
        journeys.steps()
                .forEach((step, outcomes) -> outcomes.forEach(
                        (outcome, latency) -> counts.add("%s %s %,d".formatted(step, outcome, latency.requests()))));
        return counts.toString();
    }
}
