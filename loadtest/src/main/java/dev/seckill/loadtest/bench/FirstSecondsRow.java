package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.baseline.BaselineServer;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.SellingRun;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import java.time.Duration;
import java.time.Instant;

/** Measures a scheduled sale's first seconds on a newly started stack, compared with the same time on a warm one. */
record FirstSecondsRow(BenchContext context, Figures figures) implements Runnable {
    private static final Duration PERIOD = Duration.ofSeconds(5);
    private static final Duration GENERATOR_WARM_UP = Duration.ofSeconds(3);
    private static final String NEW = "Newly started";
    private static final String WARM = "Warm";

    @Override
    public void run() {
        warmTheGenerator();
        for (int start = 1; start <= context.options.starts; start++) {
            measureOpening(start == 1 ? context.seckill() : context.restarted(), "first-seconds-" + start);
        }
        SeckillSeller seckill = context.warmSeckill();
        context.inRounds(
                "first-seconds-warm", () -> add(WARM, SellingRun.atFullSpeed(seckill, context.buyers, PERIOD)));
        figures.expectAtLeast(
                0.6, "Accepted in a sale's first 5 s ÷ the warm rate", figures.ratio(Measure.ACCEPTED, NEW, WARM));
    }

    private void measureOpening(SeckillSeller seckill, String recording) {
        BuyerPool pool = context.buyers.signInEnoughFor(PERIOD);
        Instant startsAt = Instant.now().plusSeconds(context.options.leadSeconds);
        String saleId = seckill.open(SeckillSeller.sale(pool.size() + 1).startsAt(startsAt));
        context.say("first-seconds: the sale starts in %d s".formatted(context.options.leadSeconds));
        context.recorded(recording, () -> {
            Await.elapse(Duration.between(Instant.now(), startsAt));
            add(NEW, SellingRun.measure(seckill, context.buyers, saleId, pool, PERIOD));
        });
    }

    /**
     * Warms the generator against nginx, so that the stack stays cold and a cold generator does not lower its figure.
     */
    private void warmTheGenerator() {
        try (BaselineServer nginx = BaselineServer.nginx(context.stack, context.workFolder)) {
            ClaimWorkload claims = new ClaimWorkload(
                    nginx.endpoint(), Lane.REAL, "any", context.buyers.signIn(BenchContext.FLOOD_BUYERS));
            context.buyers.flood(claims, Long.MAX_VALUE, GENERATOR_WARM_UP);
        }
    }

    private void add(String subject, SellingRun selling) {
        selling.addExpectingNoRefusal(figures, subject);
    }
}
