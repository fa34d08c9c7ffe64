package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.seller.SeckillSeller;

/** How long {@code up} takes, the first time with the making of the stores' files, and what the stack then holds. */
record StartupRow(Rig rig, Figures figures) implements Runnable {
    private static final String SUBJECT = "Seckill, idle";

    @Override
    public void run() {
        for (int start = 0; start < rig.sizes.starts; start++) {
            SeckillSeller seckill = start == 0 ? rig.seckill() : rig.restarted();
            figures.add(SUBJECT, Measure.UP_SECONDS, rig.upTook().toMillis() / 1e3);
            figures.add(SUBJECT, Measure.RESIDENT, seckill.processes().residentMib());
        }
        figures.judge(Target.atMost(
                60,
                "Seconds for up, at the slowest",
                figures.of(SUBJECT, Measure.UP_SECONDS).max()));
    }
}
