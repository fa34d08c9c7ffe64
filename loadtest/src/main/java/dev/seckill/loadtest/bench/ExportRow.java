package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.loadtest.store.OrderSeeder;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures the export of a very large sale from an order service with a small heap, which exits if that fills up. */
record ExportRow(BenchContext context, Figures figures) implements Runnable {
    private static final String SERVICE = "order-1";
    private static final String SUBJECT = "Seckill, in a 256 MiB heap";

    @Override
    public void run() {
        SeckillSeller seckill = context.seckill();
        int orders = context.options.large;
        // The sale is closed first. Otherwise the reconciler would treat the orders inserted by SQL as drift.
        String saleId = seckill.closedSale(orders);
        context.say("export: writing %,d orders".formatted(orders));
        Databases databases = new Databases(context.stack, Lane.REAL);
        OrderSeeder.write(databases, databases.sale(saleId), orders);
        context.stack.stop(SERVICE);
        // This variable overrides the heap size on the command line.
        context.stack
                .withEnvironment(SERVICE, Map.of("_JAVA_OPTIONS", "-Xmx256m"))
                .up();
        context.inRounds("export", () -> download(saleId, orders));
        figures.expectAtMost(0, "Rows missing from an export, or repeated", figures.max(SUBJECT, Measure.WRONG_ROWS));
    }

    private void download(String saleId, int orders) {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(context.stack.url() + "/api/v1/admin/sales/" + saleId + "/orders.csv"))
                .header("Authorization", "Bearer " + context.stack.tokens().admin())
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
