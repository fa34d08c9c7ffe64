package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.baseline.BaselineServer;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.seller.Buyers;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.Selling;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.load.generator.Claims;
import dev.seckill.loadtest.load.generator.Crowd;
import java.time.Duration;
import java.time.Instant;

/** A scheduled sale's first seconds on a stack that has served nobody, against the same spell once it is warm. */
record FirstSecondsRow(Rig rig, Figures figures) implements Runnable {
    private static final Duration SPELL = Duration.ofSeconds(5);
    private static final Duration GENERATOR_WARM_UP = Duration.ofSeconds(3);
    private static final String NEW = "Newly started";
    private static final String WARM = "Warm";

    @Override
    public void run() {
        warmTheGenerator();
        for (int start = 1; start <= rig.sizes.starts; start++) {
            ringTheBell(start == 1 ? rig.seckill() : rig.restarted(), "first-seconds-" + start);
        }
        SeckillSeller seckill = rig.warmSeckill();
        rig.inRounds("first-seconds-warm", () -> add(WARM, Selling.flatOut(seckill, rig.buyers, SPELL)));
        figures.judge(Target.atLeast(
                0.6, "Accepted in a sale's first 5 s ÷ the warm rate", figures.ratio(Measure.ACCEPTED, NEW, WARM)));
    }

    private void ringTheBell(SeckillSeller seckill, String recording) {
        Crowd crowd = rig.buyers.signIn(Buyers.enoughFor(SPELL));
        Instant bell = Instant.now().plusSeconds(rig.sizes.leadSeconds);
        String saleId = seckill.open(SeckillSeller.sale(crowd.size() + 1).startsAt(bell));
        rig.say("first-seconds: the sale starts in %d s".formatted(rig.sizes.leadSeconds));
        rig.recorded(recording, () -> {
            Await.elapse(Duration.between(Instant.now(), bell));
            add(NEW, Selling.measure(seckill, saleId, () -> rig.buyers.rush(seckill.endpoint(), saleId, crowd, SPELL)));
        });
    }

    /** Against nginx, so that the stack stays cold and is not blamed for a cold generator. */
    private void warmTheGenerator() {
        try (BaselineServer nginx = BaselineServer.nginx(rig.stack, rig.scratch)) {
            Claims claims = new Claims(nginx.endpoint(), Lane.REAL, "any", rig.buyers.signIn(Rig.FLOOD_BUYERS));
            rig.buyers.flood(claims, Long.MAX_VALUE, GENERATOR_WARM_UP);
        }
    }

    private void add(String subject, Selling selling) {
        selling.addTo(figures, subject);
        selling.noteRefusals(figures, subject);
    }
}
