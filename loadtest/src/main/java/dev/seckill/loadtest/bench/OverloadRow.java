package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.bench.seller.Buyers;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.Selling;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.load.generator.Claims;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.LoadGenerator;
import dev.seckill.loadtest.load.generator.Measurements;
import dev.seckill.loadtest.load.generator.Outcomes;
import dev.seckill.loadtest.load.generator.Timetable;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Finds the peak, and then offers three times that at a fixed arrival rate, all of it from new buyers. */
record OverloadRow(Rig rig, Figures figures) implements Runnable {
    private static final String PEAK = "At its peak";
    private static final String OVERLOADED = "Offered three times that";
    private static final int CONNECTIONS = 2_048;
    private static final Set<String> SHED = Set.of("RATE_LIMITED", "IP_LIMITED", "UNAVAILABLE");

    @Override
    public void run() {
        SeckillSeller seckill = rig.warmSeckill();
        if (rig.sizes.warmSeconds > 0) {
            rig.say("warming the shedding of load");
            measure(seckill, rig.sizes.round(), new Figures());
        }
        rig.inRounds("overload", () -> measure(seckill, rig.sizes.round().multipliedBy(2), figures));
        figures.judge(Target.atLeast(
                0.8, "Overloaded: orders stored/s ÷ the peak", figures.ratio(Measure.STORED, OVERLOADED, PEAK)));
        figures.judge(Target.atMost(
                1_000,
                "Overloaded: p99 ms of a 429 or 503",
                figures.of(OVERLOADED, Measure.REFUSAL_P99).median()));
        figures.judge(Target.atMost(
                0,
                "Overloaded: requests with no 202, 429 or 503",
                figures.of(OVERLOADED, Measure.OTHER_OUTCOMES).max()));
        figures.judge(Target.atMost(
                1.1,
                "Overloaded: resident memory at the end ÷ a third in",
                figures.of(OVERLOADED, Measure.RESIDENT_GROWTH).max()));
    }

    private void measure(SeckillSeller seckill, Duration time, Figures into) {
        Selling peak = Selling.flatOut(seckill, rig.buyers, time.dividedBy(2));
        peak.addTo(into, PEAK);
        double rate = Math.max(1, 3 * peak.storedPerSecond());
        Timetable timetable = Timetable.of(Timetable.Stage.level(time.toMillis() / 1e3, rate));
        Crowd crowd = rig.buyers.signIn(Math.clamp(timetable.requests(), 1, Crowd.BUYERS_MAX));
        NewSale sale = SeckillSeller.sale(crowd.size() + 1);
        String saleId =
                seckill.open(rig.sizes.rateLimit == null ? sale : sale.with("maxClaimsPerSecond", rig.sizes.rateLimit));

        Processes processes = seckill.processes();
        List<Double> resident = new CopyOnWriteArrayList<>();
        Claims claims = new Claims(seckill.endpoint(), Lane.REAL, saleId, crowd);
        Selling overloaded = Selling.measure(
                seckill,
                saleId,
                () -> new LoadGenerator(CONNECTIONS, Buyers.REPLY_TIMEOUT)
                        .send(claims, timetable, second -> resident.add(processes.residentMib())));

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
        overloaded.bill().itemiseIn(into, OVERLOADED);
        into.note("%s. %s".formatted(measured.counts(), measured.generatorVerdict()));
    }
}
