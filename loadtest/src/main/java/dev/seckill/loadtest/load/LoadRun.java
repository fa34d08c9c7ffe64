package dev.seckill.loadtest.load;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.load.generator.Claims;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.LoadGenerator;
import dev.seckill.loadtest.load.generator.Measurements;
import dev.seckill.loadtest.load.generator.Mix;
import dev.seckill.loadtest.load.generator.Outcomes;
import dev.seckill.loadtest.load.generator.Second;
import dev.seckill.loadtest.load.report.Fairness;
import dev.seckill.loadtest.load.report.Report;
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

/** Sends a plan's load, and gathers what the clients and the servers each saw. */
record LoadRun(LoadPlan plan, RemoteSale sale, Crowd crowd, PrintWriter out) {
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
        try (StockWatch stock = new StockWatch(sale)) {
            Measurements measured = new LoadGenerator(plan.connections(), REPLY_TIMEOUT)
                    .send(
                            isDraw
                                    ? Claims.entering(plan.endpoint(), plan.lane(), plan.saleId(), crowd)
                                    : new Claims(plan.endpoint(), plan.lane(), plan.saleId(), crowd),
                            plan.timetable(),
                            second -> show(second, stock));
            Fairness fairness = plan.mix() instanceof Mix.Scalpers mix ? fairness(mix, isDraw) : null;
            return new Report(
                    new Report.Subject(
                            plan.endpoint().toString(),
                            plan.lane().toString(),
                            plan.saleId(),
                            title,
                            plan.profile().toString(),
                            plan.rate(),
                            crowd.size(),
                            plan.connections(),
                            startedAt.toString()),
                    Report.Summary.of(measured),
                    measured.byOutcome(),
                    funnelSince(funnelBefore, measured),
                    settledBooks().orElse(null),
                    fairness,
                    measured.seconds(),
                    stock.readings());
        }
    }

    private @Nullable Fairness fairness(Mix.Scalpers mix, boolean isDraw) {
        if (!Await.until(WINNERS_KNOWN_WITHIN, () -> sale.hasItsWinners(crowd.size())) && isDraw) {
            out.println("The draw has not been made yet, so the scripts' share is not known.");
            return null;
        }
        List<String> buyerIds = sale.winners().orElse(null);
        if (buyerIds == null) {
            out.println("The orders could not be read, so the scripts' share is not known.");
            return null;
        }
        int[] winners = buyerIds.stream()
                .flatMapToInt(buyerId -> crowd.numberOf(buyerId).stream())
                .toArray();
        return Fairness.of(
                isDraw,
                mix.buyers(),
                mix.scripts(),
                winners.length,
                IntStream.of(winners).filter(buyer -> buyer < mix.scripts()).count());
    }

    private void show(Second second, StockWatch stock) {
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
