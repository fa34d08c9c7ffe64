package dev.seckill.loadtest.bench;

import static java.util.Objects.requireNonNull;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.Jcmd;
import dev.seckill.loadtest.bench.probe.Wrk;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import java.time.Duration;

/** Compares a stack that has 20,000 closed sales with the same stack before it had them. Each side starts the services anew. */
record ClosedSalesRow(BenchContext context, Figures figures) implements Runnable {

    private static final String WITHOUT = "With no closed sales";
    private static final String WITH = "With 20,000 closed sales";
    private static final int CLOSED_SALES = 20_000;
    private static final String[] SERVICES = {"gateway-1", "seckill-1"};

    @Override
    public void run() {
        String saleId = context.soldOutSale();
        measure(WITHOUT, saleId);
        context.say("closed-sales: adding %,d".formatted(CLOSED_SALES));
        EndedSalesSeeder.add(context.seckill(), CLOSED_SALES);
        measure(WITH, saleId);
        context.seckill().close(saleId);

        figures.expectAtMost(
                1.1,
                "Seconds until the gateway and the seckill service have restarted, with closed sales ÷ without",
                figures.ratio(Measure.UP_SECONDS, WITH, WITHOUT));
        figures.expectAtMost(
                1.1,
                "The stack's resident memory then, with ÷ without",
                figures.ratio(Measure.RESIDENT, WITH, WITHOUT));
        figures.expectAtMost(
                1.1,
                "The gateway's live heap then, with ÷ without",
                figures.ratio(Measure.GATEWAY_HEAP, WITH, WITHOUT));
        figures.expectAtLeast(
                0.9, "Refusals/s with closed sales ÷ without", figures.ratio(Measure.REFUSALS, WITH, WITHOUT));
    }

    private void measure(String subject, String saleId) {
        SeckillSeller seckill = context.seckill();
        context.inRounds("closed-sales-starts", () -> {
            context.stack.stop(SERVICES);
            long start = System.nanoTime();
            context.stack.start(SERVICES);
            seckill.client().closeIdleConnections();
            Await.require(
                    Duration.ofMinutes(2),
                    "the gateway had loaded the sales",
                    () -> seckill.client().sale("s0000000").status() == 404);
            figures.add(subject, Measure.UP_SECONDS, (System.nanoTime() - start) / 1e9);
            figures.add(subject, Measure.RESIDENT, seckill.processes().residentMib());
            figures.add(
                    subject,
                    Measure.GATEWAY_HEAP,
                    Jcmd.liveHeapMib(requireNonNull(seckill.processes().pids().get("gateway-1"))));
        });
        Wrk claims = context.floodOfClaims(seckill.endpoint(), saleId);
        claims.flood(context.options.connections, context.options.warmSecondsOver(2));
        context.inRounds(
                "closed-sales",
                () -> figures.add(
                        subject,
                        Measure.REFUSALS,
                        claims.flood(context.options.connections, context.options.seconds)
                                .refusedPerSecond()));
    }
}
