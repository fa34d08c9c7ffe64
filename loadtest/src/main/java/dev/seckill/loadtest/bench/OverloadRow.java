package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.bench.seller.LoadDriver;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.SellingRun;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.generator.engine.ArrivalSchedule;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import dev.seckill.loadtest.generator.engine.LoadGenerator;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Finds the peak, and then offers three times that at a fixed arrival rate, all of it from new buyers. */
record OverloadRow(BenchContext context, Figures figures) implements Runnable {
    private static final String PEAK = "At its peak";
    private static final String OVERLOADED = "Offered three times that";
    private static final int CONNECTIONS = 2_048;
    private static final Set<String> SHED = Set.of("RATE_LIMITED", "IP_LIMITED", "UNAVAILABLE");

    @Override
    public void run() {
        SeckillSeller seckill = context.warmSeckill();
        if (context.options.warmSeconds > 0) {
            context.say("warming the shedding of load");
            measure(seckill, context.options.round(), new Figures());
        }
        context.inRounds(
                "overload", () -> measure(seckill, context.options.round().multipliedBy(2), figures));
        figures.expectAtLeast(
                0.8, "Overloaded: orders stored/s ÷ the peak", figures.ratio(Measure.STORED, OVERLOADED, PEAK));
        figures.expectAtMost(
                1_000, "Overloaded: p99 ms of a 429 or 503", figures.median(OVERLOADED, Measure.REFUSAL_P99));
        figures.expectAtMost(
                0, "Overloaded: requests with no 202, 429 or 503", figures.max(OVERLOADED, Measure.OTHER_OUTCOMES));
        figures.expectAtMost(
                1.1,
                "Overloaded: resident memory at the end ÷ a third in",
                figures.max(OVERLOADED, Measure.RESIDENT_GROWTH));
    }

    private void measure(SeckillSeller seckill, Duration time, Figures into) {
        SellingRun peak = SellingRun.atFullSpeed(seckill, context.buyers, time.dividedBy(2));
        peak.addTo(into, PEAK);
        double rate = Math.max(1, 3 * peak.storedPerSecond());
        ArrivalSchedule schedule = ArrivalSchedule.of(ArrivalSchedule.Stage.level(time.toMillis() / 1e3, rate));
        BuyerPool pool = context.buyers.signIn(Math.clamp(schedule.requests(), 1, BuyerPool.BUYERS_MAX));
        NewSale sale = SeckillSeller.sale(pool.size() + 1);
        String saleId = seckill.open(
                context.options.rateLimit == null ? sale : sale.with("maxClaimsPerSecond", context.options.rateLimit));

        Processes processes = seckill.processes();
        List<Double> resident = new CopyOnWriteArrayList<>();
        ClaimWorkload claims = new ClaimWorkload(seckill.endpoint(), Lane.REAL, saleId, pool);
        SellingRun overloaded = SellingRun.measure(
                seckill,
                saleId,
                () -> new LoadGenerator(CONNECTIONS, LoadDriver.REPLY_TIMEOUT)
                        .send(claims, schedule, second -> resident.add(processes.residentMib())));

        Measurements measured = overloaded.measured();
        overloaded.addTo(into, OVERLOADED);
        into.add(OVERLOADED, Measure.OFFERED, rate);
        into.add(OVERLOADED, Measure.REFUSALS, measured.perSecond(measured.count(SHED::contains)));
        into.add(
                OVERLOADED,
                Measure.REFUSAL_P99,
                measured.latency(SHED::contains).p99());
        into.add(OVERLOADED, Measure.OTHER_OUTCOMES, (double)
                measured.count(outcome -> !SHED.contains(outcome) && !outcome.equals(Outcomes.ACCEPTED)));
        into.add(OVERLOADED, Measure.RESIDENT_GROWTH, resident.getLast() / resident.get((resident.size() - 1) / 3));
        overloaded.usage().itemiseIn(into, OVERLOADED);
        into.note("%s. %s".formatted(measured.counts(), measured.generatorVerdict()));
    }
}
