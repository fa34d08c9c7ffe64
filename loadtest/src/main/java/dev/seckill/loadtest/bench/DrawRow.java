package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.seller.Buyers;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.Selling;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.load.generator.Claims;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.Measurements;
import dev.seckill.loadtest.load.generator.Outcomes;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** A very large draw: how fast it takes entries, and how soon its winners have their orders while another sale sells. */
record DrawRow(Rig rig, Figures figures) implements Runnable {
    private static final String CLAIMS = "Claims";
    private static final String ENTRIES = "Entries";
    private static final String DRAW = "The draw";
    private static final String BESIDE = "Another sale meanwhile";
    private static final int UNITS = 1_000;
    private static final int READS = 500;
    private static final Duration STEP_LIMIT = Duration.ofMinutes(10);

    @Override
    public void run() {
        SeckillSeller seckill = rig.warmSeckill();
        String warmUp = seckill.open(drawOf(UNITS));
        enter(
                rig.buyers,
                warmUp,
                Buyers.enoughFor(rig.sizes.round()),
                rig.sizes.warmUp().dividedBy(2));
        rig.inRounds("draw", () -> {
            Selling selling = Selling.flatOut(seckill, rig.buyers, rig.sizes.round());
            figures.add(CLAIMS, Measure.ACCEPTED, acceptedPerSecond(selling.measured()));
            figures.add(
                    ENTRIES,
                    Measure.ACCEPTED,
                    acceptedPerSecond(
                            enter(rig.buyers, warmUp, Buyers.enoughFor(rig.sizes.round()), rig.sizes.round())));
        });
        seckill.close(warmUp);
        figures.judge(Target.atLeast(
                1, "Entries accepted/s ÷ claims accepted/s", figures.ratio(Measure.ACCEPTED, ENTRIES, CLAIMS)));
        String saleId = fill(seckill);
        Buyer entrant = seckill.client().buyer("entrant");
        entrant.enter(saleId, 1).expect(202);
        draw(seckill, saleId);
        readPosition(entrant, saleId);
        seckill.close(saleId);
        figures.judge(Target.atMost(
                30,
                "Seconds until a draw's orders are written",
                figures.of(DRAW, Measure.DRAW_SECONDS).max()));
    }

    private String fill(SeckillSeller seckill) {
        String saleId = seckill.open(drawOf(UNITS));
        Buyers crowd = Buyers.of(rig.stack, 4 * rig.sizes.connections);
        Instant deadline = Instant.now().plus(STEP_LIMIT);
        long entered = 0;
        while (entered < rig.sizes.large && Instant.now().isBefore(deadline)) {
            entered += enter(crowd, saleId, (int) Math.min(100_000, rig.sizes.large - entered), STEP_LIMIT)
                    .count(Outcomes.ACCEPTED);
            rig.say("draw: %,d entries".formatted(entered));
        }
        figures.note("The draw was of %,d units among %,d entries.".formatted(UNITS, entered));
        return saleId;
    }

    private void draw(SeckillSeller seckill, String saleId) {
        Crowd others = rig.buyers.signIn(Buyers.enoughFor(rig.sizes.round()));
        String other = seckill.open(others.size() + 1);
        var beside = CompletableFuture.supplyAsync(() -> Selling.measure(
                seckill, other, () -> rig.buyers.rush(seckill.endpoint(), other, others, rig.sizes.round())));
        long start = System.nanoTime();
        seckill.client().operator().startNow(saleId).expect(200);
        Await.require(STEP_LIMIT, "the draw " + saleId + " was made", () -> seckill.unitsStored(saleId) == UNITS);
        figures.add(DRAW, Measure.DRAW_SECONDS, (System.nanoTime() - start) / 1e9);
        figures.add(BESIDE, Measure.ACCEPTED, acceptedPerSecond(beside.join().measured()));
    }

    private void readPosition(Buyer entrant, String saleId) {
        double[] millis = new double[READS];
        Arrays.setAll(millis, read -> {
            long start = System.nanoTime();
            entrant.standing(saleId).expect(200);
            return (System.nanoTime() - start) / 1e6;
        });
        double first = millis[0];
        Arrays.sort(millis);
        figures.note("Reading a position took %.0f ms the first time, and %.1f ms in the median: %s"
                .formatted(first, millis[READS / 2], entrant.standing(saleId).body()));
    }

    /** Returns once the entries are stored, so that the next measurement does not pay for them. */
    private Measurements enter(Buyers buyers, String saleId, int count, Duration timeMax) {
        SeckillSeller seckill = rig.seckill();
        Measurements measured = buyers.flood(
                Claims.entering(seckill.endpoint(), Lane.REAL, saleId, buyers.signIn(count)), count, timeMax);
        Await.require(STEP_LIMIT, "the entries were stored", () -> {
            JsonNode backlog = seckill.client().operator().health().json().path("backlog");
            return backlog.path("outbox").asLong(1) + backlog.path("claims").asLong(1) == 0;
        });
        return measured;
    }

    private static NewSale drawOf(int units) {
        return SeckillSeller.sale(units)
                .with("mode", "DRAW")
                .startsAt(Instant.now().plus(Duration.ofHours(1)));
    }

    private static double acceptedPerSecond(Measurements measured) {
        return measured.perSecond(measured.count(Outcomes.ACCEPTED));
    }
}
