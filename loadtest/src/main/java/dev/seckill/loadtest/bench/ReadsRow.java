package dev.seckill.loadtest.bench;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.probe.Wrk;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import dev.seckill.loadtest.generator.engine.PreparedRequests;
import dev.seckill.loadtest.generator.engine.RequestWriter;
import dev.seckill.loadtest.generator.engine.Response;
import dev.seckill.loadtest.store.MysqlConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Measures the reads after a sale: losers asking for their orders or their place in the line, and winners for their
 * order. Reads that arrive together share one call, so each kind is measured with two numbers of connections and judged
 * by the better result.
 */
record ReadsRow(BenchContext context, Figures figures) implements Runnable {
    private static final String LOSERS_ORDERS = "Losers' GET /orders?saleId=";
    private static final String LOSERS_ENTRIES = "Losers' GET /sales/{id}/entry";
    private static final String WINNERS_ORDERS = "Winners' GET /orders/{id}";

    /** At the limit of 20 reads a second each, this many can send more than even nginx answers on a few cores. */
    private static final int WINNERS = 10_000;

    private static final int DRAWN_UNITS = 1_000;
    private static final int SAMPLE = 1_000;
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private record Readers(String name, PreparedRequests requests, Wrk wrk) {}

    @Override
    public void run() {
        SeckillSeller seckill = context.seckill();
        String soldOut = seckill.open(WINNERS);
        String draw = seckill.open(SeckillSeller.draw(DRAWN_UNITS));
        context.say("reads: selling out a sale and making a draw");
        Readers winners = winnersOf(soldOut);
        List<Readers> all = List.of(losersOf(soldOut), entrantsOf(draw), winners);
        all.forEach(this::warm);
        try (NginxReference nginx = new NginxReference(context, figures)) {
            nginx.inRounds(
                    "reads",
                    () -> all.forEach(readers ->
                            context.options.connectionCounts().forEach(connections -> measure(readers, connections))));
            for (String losers : List.of(LOSERS_ORDERS, LOSERS_ENTRIES)) {
                nginx.judge(0.2, losers, highest(losers, Measure.READS));
                figures.expectAtMost(
                        0.01, "MySQL statements per read: " + losers, highest(losers, Measure.MYSQL_STATEMENTS));
            }
            nginx.judge(0.05, WINNERS_ORDERS, highest(WINNERS_ORDERS, Measure.READS));
        }
        List.of(soldOut, draw).forEach(seckill::close);
    }

    private Readers winnersOf(String saleId) {
        // A few spare buyers let the sale sell out though some claims get a 503.
        BuyerPool pool = context.buyers.signIn(WINNERS + WINNERS / 5);
        context.sell(context.seckill(), saleId, pool, TIMEOUT);
        RequestWriter writer = context.seckill().writer();
        List<String> requests = new ArrayList<>();
        ordersByBuyer(saleId, pool)
                .forEach((buyer, orderId) -> requests.add(writer.get("/orders/" + orderId, pool, buyer)));
        Collections.shuffle(requests);
        return readers(WINNERS_ORDERS, requests, order -> order.field("status").equals("PENDING_PAYMENT"));
    }

    private Readers losersOf(String saleId) {
        BuyerPool pool = context.buyers.signIn(BenchContext.FLOOD_BUYERS);
        Measurements refused = context.buyers.claimOnceEach(context.seckill().endpoint(), saleId, pool, TIMEOUT);
        if (refused.count(Outcomes.ACCEPTED) > 0) {
            throw new LauncherException("Sale %s had not sold out: %s.".formatted(saleId, refused.counts()));
        }
        return readers(
                LOSERS_ORDERS,
                requestsOfLosers("/orders?saleId=" + saleId, pool, Set.of()),
                list -> list.body().contains("\"items\":[]"));
    }

    /** The winners do not pay, so the other entrants keep waiting, and each read returns a position. */
    private Readers entrantsOf(String saleId) {
        SeckillSeller seckill = context.seckill();
        BuyerPool pool = context.buyers.signIn(BenchContext.FLOOD_BUYERS + DRAWN_UNITS);
        ClaimWorkload entries = ClaimWorkload.entering(seckill.endpoint(), Lane.REAL, saleId, pool);
        // A repeated entry changes nothing, so everyone enters again if some entries were refused.
        Await.require(
                TIMEOUT,
                "everyone had entered draw " + saleId,
                () -> context.buyers.flood(entries, pool.size(), TIMEOUT).count(Outcomes.ACCEPTED) == pool.size());
        seckill.client().operator().startNow(saleId).expect(200);
        Await.require(TIMEOUT, "the draw " + saleId + " was made", () -> seckill.unitsStored(saleId) == DRAWN_UNITS);
        return readers(
                LOSERS_ENTRIES,
                requestsOfLosers(
                        "/sales/" + saleId + "/entry",
                        pool,
                        ordersByBuyer(saleId, pool).keySet()),
                standing -> standing.field("status").equals("WAITING"));
    }

    private List<String> requestsOfLosers(String route, BuyerPool pool, Set<Integer> winners) {
        RequestWriter writer = context.seckill().writer();
        return IntStream.range(0, pool.size())
                .filter(buyer -> !winners.contains(buyer))
                .mapToObj(buyer -> writer.get(route, pool, buyer))
                .toList();
    }

    private Map<Integer, String> ordersByBuyer(String saleId, BuyerPool pool) {
        SeckillSeller seckill = context.seckill();
        Map<Integer, String> orders = new HashMap<>();
        for (String row : seckill.mysql()
                .column("SELECT CONCAT(id, ' ', buyer_id) FROM %s WHERE sale_id = '%s' AND live"
                        .formatted(seckill.ordersTable(saleId), saleId))) {
            String[] idAndBuyer = row.split(" ", 2);
            orders.put(pool.numberOf(idAndBuyer[1]).orElseThrow(), idAndBuyer[0]);
        }
        return orders;
    }

    private Readers readers(String name, List<String> requests, Predicate<Response> isRight) {
        var prepared = new PreparedRequests(
                context.seckill().endpoint(), requests, reply -> reply.status() == 200 && isRight.test(reply));
        return new Readers(name, prepared, Wrk.prepare(prepared, prepared.size(), context.workFolder));
    }

    /** wrk does not read response bodies, so a sample afterwards checks that the replies are the expected ones. */
    private void warm(Readers readers) {
        context.say("warming " + readers.name());
        readers.wrk().flood(context.options.connections, context.options.warmSecondsOver(4));
        Measurements sample = context.buyers.flood(readers.requests(), SAMPLE, TIMEOUT);
        if (sample.count(Outcomes.ACCEPTED) < sample.requests()) {
            throw new LauncherException("%s got wrong replies: %s.".formatted(readers.name(), sample.counts()));
        }
    }

    private double highest(String readers, Measure measure) {
        return context.options.highestMedian(figures, readers, measure);
    }

    private void measure(Readers readers, int connections) {
        String name = BenchOptions.subject(readers.name(), connections);
        MysqlConnection mysql = context.seckill().mysql();
        ResourceMeter meter = new ResourceMeter(context.seckill().processes());
        long statementsBefore = mysql.statementsRun();
        Wrk.Result result = readers.wrk().flood(connections, context.options.seconds);
        long served = result.replies() - result.refused();
        figures.add(name, Measure.MYSQL_STATEMENTS, (double) (mysql.statementsRun() - statementsBefore) / served);
        figures.add(name, Measure.READS, result.servedPerSecond());
        figures.add(name, Measure.P99, result.p99Millis());
        meter.read(served).addInFull(figures, name);
        if (result.refused() > 0 || result.socketErrors() > 0) {
            figures.note("%s, in one round, had failures, which do not count as reads: %s.".formatted(name, result));
        }
    }
}
