package dev.seckill.loadtest.generator;

import com.standardwebhooks.Webhook;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import dev.seckill.loadtest.generator.engine.JourneyWorkload;
import dev.seckill.loadtest.generator.engine.LoadGenerator;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import dev.seckill.loadtest.generator.engine.RequestWriter;
import dev.seckill.loadtest.generator.engine.SecondStatistics;
import dev.seckill.loadtest.generator.engine.Step;
import dev.seckill.loadtest.generator.engine.TrafficMix;
import dev.seckill.loadtest.generator.engine.Workload;
import dev.seckill.loadtest.generator.report.Fairness;
import dev.seckill.loadtest.generator.report.JourneyReport;
import dev.seckill.loadtest.generator.report.Report;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Sends a plan's load, and gathers what the clients and the servers each saw.
 *
 * @param paymentKey only for a run of journeys
 */
record LoadRun(
        LoadPlan plan,
        RemoteSale sale,
        BuyerPool pool,
        @Nullable Webhook paymentKey,
        PrintWriter out) {
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration FUNNEL_FLUSHED_WITHIN = Duration.ofSeconds(3);
    private static final Duration WINNERS_KNOWN_WITHIN = Duration.ofSeconds(60);
    private static final Duration QUEUE_DRAINED_WITHIN = Duration.ofSeconds(30);

    Report run() {
        String title = sale.title();
        boolean isDraw = sale.isDraw();
        Map<String, Long> funnelBefore = sale.funnel().orElse(Map.of());
        Instant startedAt = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        out.println("second  offered/s  answered/s  accepted/s    p50 ms    p99 ms  units left");
        Workload workload = workload(isDraw);
        try (StockPoller stock = new StockPoller(sale)) {
            Measurements measured = new LoadGenerator(plan.connections(), REPLY_TIMEOUT)
                    .send(workload, plan.schedule(), second -> show(second, stock));
            Fairness fairness = plan.mix() instanceof TrafficMix.Scalpers mix ? fairness(mix, isDraw) : null;
            return new Report(
                    new Report.Subject(
                            plan.endpoint().toString(),
                            plan.lane().toString(),
                            plan.saleId(),
                            title,
                            plan.profile().toString(),
                            plan.rate(),
                            pool.size(),
                            plan.connections(),
                            startedAt.toString()),
                    Report.Summary.of(measured),
                    measured.byOutcome(),
                    funnelSince(funnelBefore, measured),
                    settledBooks().orElse(null),
                    fairness,
                    workload instanceof JourneyWorkload journeys ? JourneyReport.of(journeys, measured) : null,
                    measured.seconds(),
                    stock.readings());
        }
    }

    private Workload workload(boolean isDraw) {
        if (paymentKey != null) {
            RequestWriter writer = new RequestWriter(plan.endpoint(), plan.lane());
            return new JourneyWorkload(
                    new JourneyWorkload.Plan(writer, plan.saleId(), pool, paymentKey, Step.TIME, isDraw));
        }
        return isDraw
                ? ClaimWorkload.entering(plan.endpoint(), plan.lane(), plan.saleId(), pool)
                : new ClaimWorkload(plan.endpoint(), plan.lane(), plan.saleId(), pool);
    }

    private @Nullable Fairness fairness(TrafficMix.Scalpers mix, boolean isDraw) {
        if (!Await.until(WINNERS_KNOWN_WITHIN, () -> sale.hasItsWinners(pool.size())) && isDraw) {
            out.println("The draw has not been made yet, so the scripts' share is not known.");
            return null;
        }
        List<String> buyerIds = sale.winners().orElse(null);
        if (buyerIds == null) {
            out.println("The orders could not be read, so the scripts' share is not known.");
            return null;
        }
        int[] winners = buyerIds.stream()
                .flatMapToInt(buyerId -> pool.numberOf(buyerId).stream())
                .toArray();
        return Fairness.of(
                isDraw,
                mix.buyers(),
                mix.scripts(),
                winners.length,
                IntStream.of(winners).filter(buyer -> buyer < mix.scripts()).count());
    }

    private void show(SecondStatistics second, StockPoller stock) {
        out.printf(
                "%6.0f %,10d %,11d %,11d %,9.1f %,9.1f %11s%n",
                second.endedAt(),
                second.offered(),
                second.answered(),
                second.accepted(),
                second.latency().p50(),
                second.latency().p99(),
                stock.latest());
    }

    private Map<String, Long> funnelSince(Map<String, Long> before, Measurements measured) {
        long answered = measured.count(outcome -> !Outcomes.UNANSWERED.contains(outcome));
        Map<String, Long> since = new LinkedHashMap<>();
        Await.until(FUNNEL_FLUSHED_WITHIN, () -> {
            sale.funnel()
                    .orElse(Map.of())
                    .forEach((layer, count) -> since.put(layer, count - before.getOrDefault(layer, 0L)));
            return since.values().stream().mapToLong(Long::longValue).sum() >= answered;
        });
        return since;
    }

    private Optional<JsonNode> settledBooks() {
        return Await.value(
                        QUEUE_DRAINED_WITHIN,
                        () -> sale.books().filter(books -> books.path("queued").asLong(0) == 0))
                .or(sale::books);
    }
}
