package dev.seckill.loadtest.bench;

import static java.util.stream.Collectors.joining;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.Wrk;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.generator.engine.PreparedRequests;
import dev.seckill.loadtest.generator.engine.RequestWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Measures a campaign's limits against a plain sale, its page against one sale's, and the import of two sizes of file. */
record CampaignsRow(BenchContext context, Figures figures) implements Runnable {

    private static final int WAVE_SALES = 200;
    private static final int SIZES = 4;
    private static final int STOCK = 10_000_000;
    private static final int SMALL_FILE = 500;
    private static final int LARGE_FILE = 5_000;

    private static final String PLAIN = "4,000 claims in one plain sale";
    private static final String WAVE = "4,000 claims over a wave of 200 sales with both limits";
    private static final String SALE_PAGE = "GET /sales/{id}";
    private static final String COMPRESSED_PAGE = "GET /campaigns/{id} with 200 sales, gzip";
    private static final String PLAIN_PAGE = "GET /campaigns/{id} with 200 sales, not compressed";

    @Override
    public void run() {
        SeckillSeller seckill = context.seckill();
        context.say("campaigns: opening a wave of %d sales".formatted(WAVE_SALES));
        Campaign wave = newCampaign();
        List<String> saleIds = publish(wave, WAVE_SALES).stream()
                .map(sale -> sale.required("id").asString())
                .toList();
        String plain = seckill.open(STOCK);
        new OrderRounds(context, figures).run("campaigns", Map.of(PLAIN, List.of(plain), WAVE, saleIds));
        figures.expectAtLeast(
                0.6,
                "Orders a second in a wave with both limits ÷ in one plain sale",
                figures.ratio(Measure.STORED, WAVE, PLAIN));

        readPages("/sales/" + plain, "/campaigns/" + wave.id());
        figures.expectAtLeast(
                0.5,
                "Reads a second of a campaign's page, gzip ÷ of one sale",
                figures.ratio(Measure.READS, COMPRESSED_PAGE, SALE_PAGE));

        double small = timeImport(SMALL_FILE);
        double large = timeImport(LARGE_FILE);
        figures.expectAtMost(10, "Seconds to import and publish 500 sales", small);
        figures.expectAtMost(10, "Seconds to import and publish 5,000 sales ÷ 500", large / small);
    }

    private void readPages(String sale, String campaign) {
        RequestWriter writer = context.seckill().writer();
        Map<String, Wrk> pages = new LinkedHashMap<>();
        pages.put(SALE_PAGE, wrk(writer.get(sale, "Accept-Encoding: gzip")));
        pages.put(COMPRESSED_PAGE, wrk(writer.get(campaign, "Accept-Encoding: gzip")));
        pages.put(PLAIN_PAGE, wrk(writer.get(campaign)));
        context.say("warming the pages");
        pages.values().forEach(wrk -> wrk.flood(context.options.connections, context.options.warmSecondsOver(6)));
        context.inRounds(
                "campaign-page",
                () -> pages.forEach((name, wrk) -> figures.add(
                        name,
                        Measure.READS,
                        wrk.flood(context.options.connections, context.options.seconds)
                                .servedPerSecond())));
    }

    private Wrk wrk(String request) {
        return Wrk.prepare(
                new PreparedRequests(context.seckill().endpoint(), List.of(request), reply -> reply.status() == 200),
                1,
                context.workFolder);
    }

    private double timeImport(int sales) {
        context.say("campaigns: importing %,d sales".formatted(sales));
        Campaign campaign = newCampaign();
        long start = System.nanoTime();
        String first = publish(campaign, sales).getFirst().required("id").asString();
        double seconds = (System.nanoTime() - start) / 1e9;
        figures.add("A file of %,d sales".formatted(sales), Measure.PUBLISH_SECONDS, seconds);
        // The ledger learns of the publication in the background, which must not slow the next measurement.
        SeckillSeller seckill = context.seckill();
        String unpublished = "SELECT COUNT(*) FROM %s.ledger_sales WHERE campaign_id = '%s' AND first_start IS NULL"
                .formatted(seckill.shardOf(first).schema(), campaign.id());
        Await.require(
                Duration.ofMinutes(5),
                "the ledger had every sale's terms",
                () -> seckill.mysql().number(unpublished) == 0);
        return seconds;
    }

    private Campaign newCampaign() {
        return Campaign.create(
                context.seckill().client().operator(), Map.of("maxUnitsPerBuyer", 3, "maxUnitsPerProduct", 1));
    }

    /** Returns the sales once the gateway shows them all. */
    private static List<JsonNode> publish(Campaign campaign, int sales) {
        Instant start = Instant.now().truncatedTo(ChronoUnit.MINUTES);
        String rows = IntStream.range(0, sales)
                .mapToObj(row -> "product-%d,%d,Running shoe %d,%s,%s,199.00,%d,43200\n"
                        .formatted(
                                row / SIZES,
                                40 + row % SIZES,
                                row / SIZES,
                                start,
                                start.plus(Duration.ofHours(12)),
                                STOCK))
                .collect(joining());
        campaign.importFile("productId,variant,title,startsAt,endsAt,price,stock,paymentWindowSeconds\n" + rows)
                .expect(200);
        campaign.change("publish").expect(200);
        return campaign.awaitShown(sales);
    }
}
