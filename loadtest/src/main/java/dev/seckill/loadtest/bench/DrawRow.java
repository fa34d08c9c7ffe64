package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.seller.LoadDriver;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.SellingRun;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Measures how fast a very large draw takes entries, and how soon its winners get orders while another sale sells. */
record DrawRow(BenchContext context, Figures figures) implements Runnable {
    private static final String CLAIMS = "Claims";
    private static final String ENTRIES = "Entries";
    private static final String DRAW = "The draw";
    private static final String BESIDE = "Another sale meanwhile";
    private static final int UNITS = 1_000;
    private static final int READS = 500;

    /** The reads are spread over enough buyers that none exceeds the per-buyer rate limit. */
    private static final int READERS = 25;

    private static final Duration STEP_LIMIT = Duration.ofMinutes(10);

    @Override
    public void run() {
        SeckillSeller seckill = context.warmSeckill();
        String warmUp = seckill.open(SeckillSeller.draw(UNITS));
        enter(
                context.buyers,
                warmUp,
                LoadDriver.enoughFor(context.options.round()),
                context.options.warmUp().dividedBy(2));
        context.inRounds("draw", () -> {
            SellingRun selling = SellingRun.atFullSpeed(seckill, context.buyers, context.options.round());
            figures.add(CLAIMS, Measure.ACCEPTED, selling.measured().perSecond(Outcomes.ACCEPTED));
            Measurements entries = enter(
                    context.buyers, warmUp, LoadDriver.enoughFor(context.options.round()), context.options.round());
            figures.add(ENTRIES, Measure.ACCEPTED, entries.perSecond(Outcomes.ACCEPTED));
        });
        seckill.close(warmUp);
        figures.expectAtLeast(
                1, "Entries accepted/s ÷ claims accepted/s", figures.ratio(Measure.ACCEPTED, ENTRIES, CLAIMS));
        String saleId = fill(seckill);
        List<Buyer> entrants = IntStream.range(0, READERS)
                .mapToObj(number -> seckill.client().buyer("entrant-" + number))
                .toList();
        entrants.forEach(entrant -> entrant.enter(saleId, 1).expect(202));
        draw(seckill, saleId);
        readPositions(entrants, saleId);
        seckill.close(saleId);
        figures.expectAtMost(30, "Seconds until a draw's orders are written", figures.max(DRAW, Measure.DRAW_SECONDS));
    }

    private String fill(SeckillSeller seckill) {
        String saleId = seckill.open(SeckillSeller.draw(UNITS));
        LoadDriver pool = LoadDriver.of(context.stack, 4 * context.options.connections);
        Instant deadline = Instant.now().plus(STEP_LIMIT);
        long entered = 0;
        while (entered < context.options.large && Instant.now().isBefore(deadline)) {
            entered += enter(pool, saleId, (int) Math.min(100_000, context.options.large - entered), STEP_LIMIT)
                    .count(Outcomes.ACCEPTED);
            context.say("draw: %,d entries".formatted(entered));
        }
        figures.note("The draw was of %,d units among %,d entries.".formatted(UNITS, entered));
        return saleId;
    }

    private void draw(SeckillSeller seckill, String saleId) {
        BuyerPool others = context.buyers.signInEnoughFor(context.options.round());
        String other = seckill.open(others.size() + 1);
        var beside = CompletableFuture.supplyAsync(
                () -> SellingRun.measure(seckill, context.buyers, other, others, context.options.round()));
        long start = System.nanoTime();
        seckill.client().operator().startNow(saleId).expect(200);
        Await.require(STEP_LIMIT, "the draw " + saleId + " was made", () -> seckill.unitsStored(saleId) == UNITS);
        figures.add(DRAW, Measure.DRAW_SECONDS, (System.nanoTime() - start) / 1e9);
        figures.add(BESIDE, Measure.ACCEPTED, beside.join().measured().perSecond(Outcomes.ACCEPTED));
    }

    private void readPositions(List<Buyer> entrants, String saleId) {
        double[] millis = new double[READS];
        Arrays.setAll(millis, read -> {
            long start = System.nanoTime();
            entrants.get(read % READERS).standing(saleId).expect(200);
            return (System.nanoTime() - start) / 1e6;
        });
        double first = millis[0];
        Arrays.sort(millis);
        figures.note("Reading a position took %.0f ms the first time, and %.1f ms in the median: %s"
                .formatted(
                        first,
                        millis[READS / 2],
                        entrants.getFirst().standing(saleId).body()));
    }

    /** Returns once the entries are stored, so that the next measurement does not pay for them. */
    private Measurements enter(LoadDriver buyers, String saleId, int count, Duration timeMax) {
        SeckillSeller seckill = context.seckill();
        Measurements measured = buyers.flood(
                ClaimWorkload.entering(seckill.endpoint(), Lane.REAL, saleId, buyers.signIn(count)), count, timeMax);
        Await.require(
                STEP_LIMIT,
                "the entries were stored",
                () -> seckill.client().operator().hasNoBacklogIn("outbox", "claims"));
        return measured;
    }
}
