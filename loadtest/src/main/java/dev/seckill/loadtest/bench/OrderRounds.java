package dev.seckill.loadtest.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import dev.seckill.loadtest.generator.engine.PreparedRequests;
import dev.seckill.loadtest.generator.engine.RequestWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Measures, in turn, how long the same number of claims takes to become orders in several sets of sales. */
record OrderRounds(BenchContext context, Figures figures) {

    private static final int CLAIMS = 4_000;
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    /** The sales' ids are given by the subject under which their figures are reported. */
    void run(String row, Map<String, List<String>> sales) {
        Map<String, List<String>> inOrder = new TreeMap<>(sales);
        Consumer<Figures> round = into -> inOrder.forEach((subject, saleIds) -> sell(saleIds, into, subject));
        context.say("warming the sales");
        for (Instant warm = Instant.now().plus(context.options.warmUp());
                Instant.now().isBefore(warm); ) {
            round.accept(new Figures());
        }
        context.inRounds(row, () -> round.accept(figures));
    }

    private void sell(List<String> saleIds, Figures into, String subject) {
        SeckillSeller seckill = context.seckill();
        RequestWriter writer = seckill.writer();
        BuyerPool pool = context.buyers.signIn(CLAIMS);
        List<String> claims = IntStream.range(0, CLAIMS)
                .mapToObj(
                        buyer -> writer.post("/sales/" + saleIds.get(buyer % saleIds.size()) + "/claims", pool, buyer))
                .toList();
        LongSupplier stored = ordersIn(saleIds);
        long before = stored.getAsLong();
        ResourceMeter meter = new ResourceMeter(seckill.processes());
        Measurements measured = context.buyers.flood(
                new PreparedRequests(seckill.endpoint(), claims, reply -> reply.status() == 202), CLAIMS, TIMEOUT);
        long accepted = measured.count(Outcomes.ACCEPTED);
        BenchContext.awaitOrders(before + accepted, stored);
        double seconds = (System.nanoTime() - measured.startNanos()) / 1e9;
        // The time is scaled up if claims were refused, so that refusing cannot improve the result.
        into.add(subject, Measure.STORED_SECONDS, seconds * CLAIMS / accepted);
        into.add(subject, Measure.STORED, accepted / seconds);
        meter.read(accepted).addInFull(into, subject);
        if (accepted < CLAIMS) {
            into.note("%s, in one round: %s.".formatted(subject, measured.counts()));
        }
    }

    /** Reads the ledger's counters, which are committed with the orders and are cheaper to query than the orders. */
    private LongSupplier ordersIn(List<String> saleIds) {
        SeckillSeller seckill = context.seckill();
        List<String> sums = new ArrayList<>();
        saleIds.stream()
                .collect(groupingBy(saleId -> seckill.shardOf(saleId).schema(), joining("','")))
                .forEach((schema, ids) ->
                        sums.add("(SELECT COALESCE(SUM(allocated), 0) FROM %s.ledger_sales WHERE id IN ('%s'))"
                                .formatted(schema, ids)));
        String query = "SELECT " + String.join(" + ", sums);
        return () -> seckill.mysql().number(query);
    }
}
