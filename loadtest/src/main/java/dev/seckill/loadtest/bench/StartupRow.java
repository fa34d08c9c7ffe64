package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.seller.SeckillSeller;

/** Measures how long {@code up} takes and the idle stack's memory. The first start also creates the stores' files. */
record StartupRow(BenchContext context, Figures figures) implements Runnable {
    private static final String SUBJECT = "Seckill, idle";

    @Override
    public void run() {
        for (int start = 0; start < context.options.starts; start++) {
            SeckillSeller seckill = start == 0 ? context.seckill() : context.restarted();
            figures.add(SUBJECT, Measure.UP_SECONDS, context.upTook().toMillis() / 1e3);
            figures.add(SUBJECT, Measure.RESIDENT, seckill.processes().residentMib());
        }
        figures.expectAtMost(60, "Seconds for up, at the slowest", figures.max(SUBJECT, Measure.UP_SECONDS));
    }
}
