package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.probe.Wrk;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.generator.engine.PreparedRequests;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Measures refusals while other clients read the largest pages of the sale list, compared with refusals alone. */
record IsolationRow(BenchContext context, Figures figures) implements Runnable {
    private static final String ALONE = "Refusing alone";
    private static final String BESIDE = "Refusing beside the readers";
    private static final String READERS = "Readers of GET /sales?limit=1000";
    private static final int ENDED_SALES = 2_000;

    /** The readers start before the refusals and end after them. */
    private static final Duration OVERLAP = Duration.ofSeconds(1);

    @Override
    public void run() {
        SeckillSeller seckill = context.seckill();
        context.say("isolation: adding %,d ended sales".formatted(ENDED_SALES));
        EndedSalesSeeder.add(seckill, ENDED_SALES);
        String saleId = context.soldOutSale();
        Wrk claims = context.floodOfClaims(seckill.endpoint(), saleId);
        Wrk pages = Wrk.prepare(
                new PreparedRequests(
                        seckill.endpoint(),
                        List.of(seckill.writer().get("/sales?limit=1000")),
                        page -> page.status() == 200),
                1,
                context.workFolder);
        context.say("warming the refusals and the list");
        pages.flood(context.options.connections, context.options.warmSecondsOver(6));
        claims.flood(context.options.connections, context.options.warmSecondsOver(2));
        context.inRounds("isolation", () -> {
            awaitNoPagesPending(seckill);
            refuse(claims, ALONE);
            refuseBeside(claims, pages);
        });
        seckill.close(saleId);
        figures.expectAtLeast(
                0.8, "Refusals/s beside readers of the list ÷ alone", figures.ratio(Measure.REFUSALS, BESIDE, ALONE));
    }

    /** Requests one more page, which is served only after those that the previous readers left queued. */
    private static void awaitNoPagesPending(SeckillSeller seckill) {
        Await.require(
                Duration.ofMinutes(1),
                "the list was served",
                () -> seckill.client().send(Request.get("/sales?limit=1000")).status() == 200);
    }

    private void refuseBeside(Wrk claims, Wrk pages) {
        int seconds = context.options.seconds + 2 * Math.toIntExact(OVERLAP.toSeconds());
        var reading = CompletableFuture.supplyAsync(
                () -> pages.flood(context.options.connections, seconds), Thread::startVirtualThread);
        Await.elapse(OVERLAP);
        refuse(claims, BESIDE);
        Wrk.Result read = reading.join();
        figures.add(READERS, Measure.READS, read.servedPerSecond());
        figures.add(READERS, Measure.REFUSALS, read.refusedPerSecond());
    }

    private void refuse(Wrk claims, String subject) {
        ResourceMeter meter = new ResourceMeter(context.seckill().processes());
        Wrk.Result result = claims.flood(context.options.connections, context.options.seconds);
        figures.add(subject, Measure.REFUSALS, result.refusedPerSecond());
        figures.add(subject, Measure.P99, result.p99Millis());
        meter.read(result.replies()).addInFull(figures, subject);
    }
}
