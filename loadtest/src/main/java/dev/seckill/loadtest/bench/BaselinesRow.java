package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.SellOut;
import dev.seckill.loadtest.bench.seller.Seller;
import dev.seckill.loadtest.bench.seller.SellingRun;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import dev.seckill.loadtest.generator.engine.Measurements;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Measures Seckill and each technique in turn: selling at full speed, selling out a small sale, and refusing. */
record BaselinesRow(BenchContext context, Figures figures) implements Runnable {
    private static final int STOCK = 100;

    @Override
    public void run() {
        SeckillSeller seckill = context.warmSeckill();
        BuyerPool latecomers = context.buyers.signIn(BenchContext.FLOOD_BUYERS);

        List<Seller> sellers = new ArrayList<>(List.of(seckill));
        Stream.of(Technique.values()).map(context::baseline).forEach(sellers::add);
        // The techniques share one JVM and most of their code, so they warm each other.
        context.say("warming the baselines");
        Duration each = context.options.warmUp().dividedBy(2L * sellers.size());
        sellers.forEach(seller -> measure(seller, latecomers, each, new Figures()));
        context.inRounds(
                "baselines",
                () -> sellers.forEach(seller ->
                        measure(seller, latecomers, context.options.round().dividedBy(2), figures)));
        figures.note("p99, CPU and memory are those of selling.");
        figures.expectAtMost(0, "Units that Seckill oversold", figures.max(seckill.name(), Measure.OVERSOLD));
        figures.expectAtMost(0, "Units that Seckill left unsold", figures.max(seckill.name(), Measure.UNSOLD));
    }

    private void measure(Seller seller, BuyerPool latecomers, Duration time, Figures into) {
        SellingRun selling = SellingRun.atFullSpeed(seller, context.buyers, time);
        selling.addExpectingNoRefusal(into, seller.name());

        SellOut sellOut = SellOut.run(seller, context.buyers, STOCK);
        into.add(seller.name(), Measure.OVERSOLD, (double) sellOut.oversold());
        into.add(seller.name(), Measure.UNSOLD, (double) sellOut.unsold());

        ClaimWorkload tooLate = new ClaimWorkload(seller.endpoint(), Lane.REAL, sellOut.saleId(), latecomers);
        Measurements refusing = context.buyers.flood(tooLate, Long.MAX_VALUE, time.dividedBy(3));
        into.add(seller.name(), Measure.REFUSALS, refusing.perSecond("SOLD_OUT"));
        seller.close(sellOut.saleId());
    }
}
