package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.seller.SeckillSeller;

/** Measures whole purchases beside nginx. */
record PurchasesRow(BenchContext context, Figures figures) implements Runnable {

    @Override
    public void run() {
        Purchases purchases = new Purchases(context);
        purchases.warm(context.options.warmUp());
        try (NginxReference nginx = new NginxReference(context, figures)) {
            nginx.inRounds("purchases", () -> purchases.measure(figures, SeckillSeller.NAME));
            nginx.judge(0.015, "Whole purchases/s", figures.median(SeckillSeller.NAME, Measure.PURCHASES));
        }
    }
}
