package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.seller.Buyers;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.Seller;
import dev.seckill.loadtest.bench.seller.Selling;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sustained selling through the gateway, against a server that runs the guarded {@code UPDATE}. A crowd helps one that
 * batches and hinders one that locks a row, so both meet two sizes of crowd, and each is judged by its better one.
 */
record OrdersRow(Rig rig, Figures figures) implements Runnable {
    private static final int THREE_GIB = 3 * 1024;

    @Override
    public void run() {
        SeckillSeller seckill = rig.warmSeckill();
        Seller guarded = rig.baseline(Technique.GUARDED_UPDATE);
        rig.warm(guarded, rig.sizes.warmUp());
        rig.inRounds(
                "orders",
                () -> crowds().forEach(connections ->
                        List.of(seckill, guarded).forEach(seller -> measure(seller, connections))));
        figures.judge(Target.atLeast(
                4,
                "Orders stored/s ÷ the guarded UPDATE, each at its best",
                highest(seckill, Measure.STORED) / highest(guarded, Measure.STORED)));
        figures.judge(Target.atMost(
                THREE_GIB, "Resident MiB of the whole stack, selling flat out", highest(seckill, Measure.RESIDENT)));
    }

    private IntStream crowds() {
        return IntStream.of(rig.sizes.connections, 4 * rig.sizes.connections);
    }

    private void measure(Seller seller, int connections) {
        Selling selling = Selling.flatOut(
                seller, Buyers.of(rig.stack, connections), rig.sizes.round().multipliedBy(2));
        String subject = subject(seller, connections);
        selling.addTo(figures, subject);
        selling.bill().itemiseIn(figures, subject);
        selling.noteRefusals(figures, subject);
    }

    private double highest(Seller seller, Measure measure) {
        return crowds().mapToDouble(connections ->
                        figures.of(subject(seller, connections), measure).median())
                .max()
                .orElseThrow();
    }

    private static String subject(Seller seller, int connections) {
        return seller.name() + ", " + connections + " connections";
    }
}
