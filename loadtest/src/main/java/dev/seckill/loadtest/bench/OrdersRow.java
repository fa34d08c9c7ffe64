package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.Seller;
import dev.seckill.loadtest.bench.seller.Selling;
import java.util.List;

/** Sustained selling through the gateway, against a server that runs the guarded {@code UPDATE}. */
record OrdersRow(Rig rig, Figures figures) implements Runnable {
    private static final int THREE_GIB = 3 * 1024;

    @Override
    public void run() {
        SeckillSeller seckill = rig.warmSeckill();

        Seller guarded = rig.baseline(Technique.GUARDED_UPDATE);
        rig.warm(guarded, rig.sizes.warmUp());
        rig.inRounds("orders", () -> List.of(seckill, guarded).forEach(this::measure));
        figures.judge(Target.atLeast(
                4,
                "Orders stored/s ÷ the guarded UPDATE",
                figures.ratio(Measure.STORED, seckill.name(), guarded.name())));
        figures.judge(Target.atMost(
                THREE_GIB,
                "Resident MiB of the whole stack, selling flat out",
                figures.of(seckill.name(), Measure.RESIDENT).max()));
    }

    private void measure(Seller seller) {
        Selling selling = Selling.flatOut(seller, rig.buyers, rig.sizes.round().multipliedBy(2));
        selling.addTo(figures, seller.name());
        selling.bill().itemiseIn(figures, seller.name());
        selling.noteRefusals(figures, seller.name());
    }
}
