package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.seller.LoadDriver;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.Seller;
import dev.seckill.loadtest.bench.seller.SellingRun;
import java.util.List;

/**
 * Measures sustained selling through the gateway, compared with a server that runs the guarded {@code UPDATE}. More
 * connections help a server that batches and hurt one that locks a row, so both are measured with two numbers of
 * connections, and each is judged by its better result.
 */
record OrdersRow(BenchContext context, Figures figures) implements Runnable {
    private static final int THREE_GIB = 3 * 1024;

    @Override
    public void run() {
        SeckillSeller seckill = context.warmSeckill();
        Seller guarded = context.baseline(Technique.GUARDED_UPDATE);
        context.warm(guarded, context.options.warmUp());
        try (NginxReference nginx = new NginxReference(context, figures)) {
            nginx.inRounds(
                    "orders",
                    () -> context.options
                            .connectionCounts()
                            .forEach(connections ->
                                    List.of(seckill, guarded).forEach(seller -> measure(seller, connections))));
            nginx.judge(0.065, "Orders stored/s", highest(seckill, Measure.STORED));
        }
        figures.expectAtLeast(
                4,
                "Orders stored/s ÷ the guarded UPDATE, each at its best",
                highest(seckill, Measure.STORED) / highest(guarded, Measure.STORED));
        figures.expectAtMost(
                THREE_GIB, "Resident MiB of the whole stack, selling flat out", highest(seckill, Measure.RESIDENT));
    }

    private void measure(Seller seller, int connections) {
        SellingRun selling = SellingRun.atFullSpeed(
                seller,
                LoadDriver.of(context.stack, connections),
                context.options.round().multipliedBy(2));
        String subject = BenchOptions.subject(seller.name(), connections);
        selling.addExpectingNoRefusal(figures, subject);
        selling.usage().itemiseIn(figures, subject);
    }

    private double highest(Seller seller, Measure measure) {
        return context.options.highestMedian(figures, seller.name(), measure);
    }
}
