package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.audit.Databases;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.practice.EarlierOrders;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Exports a very large sale from an order service with a small heap, which ends if it runs out. */
record ExportRow(Rig rig, Figures figures) implements Runnable {
    private static final String SERVICE = "order-1";
    private static final String SUBJECT = "Seckill, in a 256 MiB heap";
    private static final Duration CLOSED_WITHIN = Duration.ofMinutes(1);

    @Override
    public void run() {
        SeckillSeller seckill = rig.seckill();
        int orders = rig.sizes.large;
        String saleId = seckill.open(orders);
        // Closed first, or the orders that appear behind its back would be drift.
        seckill.close(saleId);
        Await.require(
                CLOSED_WITHIN,
                "sale " + saleId + " had closed",
                () -> seckill.mysql()
                                .number("SELECT closed FROM %s.sales WHERE id = '%s'"
                                        .formatted(SeckillSeller.CATALOGUE, saleId))
                        == 1);
        rig.say("export: writing %,d orders".formatted(orders));
        Databases databases = new Databases(rig.stack, Lane.REAL);
        EarlierOrders.write(databases, databases.sale(saleId), orders);
        rig.stack.stop(SERVICE);
        // This variable outranks the command line.
        rig.stack.withEnvironment(SERVICE, Map.of("_JAVA_OPTIONS", "-Xmx256m")).up();
        rig.inRounds("export", () -> download(saleId, orders));
        figures.judge(Target.atMost(
                0,
                "Rows missing from an export, or repeated",
                figures.of(SUBJECT, Measure.WRONG_ROWS).max()));
    }

    private void download(String saleId, int orders) {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(rig.stack.url() + "/api/v1/admin/sales/" + saleId + "/orders.csv"))
                .header("Authorization", "Bearer " + rig.stack.tokens().admin())
                .build();
        long start = System.nanoTime();
        try (HttpClient http = HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .build();
                Stream<String> lines = http.sendAsync(request, HttpResponse.BodyHandlers.ofLines())
                        .join()
                        .body()) {
            List<String> ids = lines.skip(1)
                    .map(line -> line.substring(0, line.indexOf(',')))
                    .toList();
            figures.add(SUBJECT, Measure.EXPORTED, ids.size() / ((System.nanoTime() - start) / 1e9));
            int distinct = new HashSet<>(ids).size();
            figures.add(SUBJECT, Measure.WRONG_ROWS, Math.abs(orders - distinct) + ids.size() - distinct);
        }
    }
}
