package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.Wrk;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.ChallengeSolver;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Measures what a challenge costs the refusals of a sale that still has stock, where every claim's pass is checked. */
record ChallengeRow(BenchContext context, Figures figures) implements Runnable {

    private static final String SOLD_OUT = "A sold-out sale with no challenge";
    private static final String NO_PASS = "No pass";
    private static final String STOLEN_PASS = "Another buyer's pass";

    @Override
    public void run() {
        SeckillSeller seckill = context.seckill();
        String plain = context.soldOutSale();
        String guarded = seckill.open(SeckillSeller.sale(1_000).with("challenge", "PROOF_OF_WORK"));
        String stolen = ChallengeSolver.passOf(seckill.client().buyer("solver"), guarded);
        BuyerPool thieves = context.buyers.signIn(BenchContext.FLOOD_BUYERS);
        thieves.carryPasses(token -> stolen);
        Map<String, Wrk> floods = new TreeMap<>(Map.of(
                SOLD_OUT, context.floodOfClaims(seckill.endpoint(), plain),
                NO_PASS, context.floodOfClaims(seckill.endpoint(), guarded),
                STOLEN_PASS,
                        Wrk.prepare(
                                new ClaimWorkload(seckill.endpoint(), Lane.REAL, guarded, thieves),
                                thieves.size(),
                                context.workFolder)));
        context.say("warming the refusals");
        floods.values().forEach(flood -> flood.flood(context.options.connections, context.options.warmSecondsOver(3)));
        context.inRounds(
                "challenge",
                () -> floods.forEach((name, flood) -> figures.add(
                        name,
                        Measure.REFUSALS,
                        flood.flood(context.options.connections, context.options.seconds)
                                .refusedPerSecond())));
        figures.note("The funnel of the sale with the challenge: "
                + seckill.client().operator().funnel(guarded).expect(200).json().path("layers"));
        List.of(plain, guarded).forEach(seckill::close);
        figures.expectAtLeast(
                0.9,
                "Refusals/s of claims with no pass ÷ with no challenge",
                figures.ratio(Measure.REFUSALS, NO_PASS, SOLD_OUT));
        figures.expectAtLeast(
                0.9,
                "Refusals/s of another buyer's pass ÷ with no challenge",
                figures.ratio(Measure.REFUSALS, STOLEN_PASS, SOLD_OUT));
    }
}
