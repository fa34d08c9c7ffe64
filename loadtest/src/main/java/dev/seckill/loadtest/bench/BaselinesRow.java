package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.SellOut;
import dev.seckill.loadtest.bench.seller.Seller;
import dev.seckill.loadtest.bench.seller.Selling;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.load.generator.Claims;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.Measurements;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Seckill and every technique in turn: selling flat out, selling a small sale out, and then refusing. */
record BaselinesRow(Rig rig, Figures figures) implements Runnable {
    private static final int STOCK = 100;

    @Override
    public void run() {
        SeckillSeller seckill = rig.warmSeckill();
        Crowd latecomers = rig.buyers.signIn(Rig.FLOOD_BUYERS);

        List<Seller> sellers = new ArrayList<>(List.of(seckill));
        Stream.of(Technique.values()).map(rig::baseline).forEach(sellers::add);
        // The techniques share one JVM and most of their code, so they warm each other.
        rig.say("warming the baselines");
        Duration each = rig.sizes.warmUp().dividedBy(2L * sellers.size());
        sellers.forEach(seller -> measure(seller, latecomers, each, new Figures()));
        rig.inRounds(
                "baselines",
                () -> sellers.forEach(
                        seller -> measure(seller, latecomers, rig.sizes.round().dividedBy(2), figures)));
        figures.note("p99, CPU and memory are those of selling.");
        figures.judge(Target.atMost(
                0,
                "Units that Seckill oversold",
                figures.of(seckill.name(), Measure.OVERSOLD).max()));
        figures.judge(Target.atMost(
                0,
                "Units that Seckill left unsold",
                figures.of(seckill.name(), Measure.UNSOLD).max()));
    }

    private void measure(Seller seller, Crowd latecomers, Duration time, Figures into) {
        Selling selling = Selling.flatOut(seller, rig.buyers, time);
        selling.addTo(into, seller.name());
        selling.noteRefusals(into, seller.name());

        SellOut sellOut = SellOut.run(seller, rig.buyers, STOCK);
        into.add(seller.name(), Measure.OVERSOLD, (double) sellOut.oversold());
        into.add(seller.name(), Measure.UNSOLD, (double) sellOut.unsold());

        Claims tooLate = new Claims(seller.endpoint(), Lane.REAL, sellOut.saleId(), latecomers);
        Measurements refusing = rig.buyers.flood(tooLate, Long.MAX_VALUE, time.dividedBy(3));
        into.add(seller.name(), Measure.REFUSALS, refusing.perSecond(refusing.count("SOLD_OUT")));
        seller.close(sellOut.saleId());
    }
}
