package dev.seckill.loadtest.demo;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.process.Parallel;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.SeckillClient;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A small campaign to look at: one wave that is on sale and partly sold, and three to come. */
public final class SampleCampaign {

    private static final List<Integer> WAVE_HOURS = List.of(10, 14, 20);
    private static final int WAVES = 4;
    private static final int STOCK = 5;
    private static final Duration EARLY_ACCESS = Duration.ofMinutes(30);

    /** The drawing is an SVG path in a square of 100. The digits say how many units of each variant are sold in the first wave. */
    private record Product(
            String id,
            String title,
            int price,
            int listPrice,
            List<String> variants,
            String sold,
            String hue,
            String drawing) {}

    private static final List<Product> PRODUCTS = List.of(
            new Product(
                    "shoe",
                    "Stride running shoe",
                    299,
                    699,
                    List.of("39", "40", "41", "42", "43"),
                    "12531",
                    "18",
                    "M20 62V36l10 4q6 2 10-6l6 2q6 14 24 17q10 2 10 9zM20 62v5h60v-5M48 44l5-3M54 49l5-3"),
            new Product(
                    "phone",
                    "Aurora X1 phone",
                    1999,
                    2999,
                    List.of("128 GB", "256 GB"),
                    "42",
                    "222",
                    "M39 22h22q5 0 5 5v46q0 5-5 5H39q-5 0-5-5V27q0-5 5-5zM46 28h8M45 72h10"),
            new Product(
                    "tee",
                    "Everyday cotton T-shirt",
                    59,
                    129,
                    List.of("S", "M", "L", "XL"),
                    "0510",
                    "152",
                    "M40 27q10 9 20 0l19 10-6 13-8-4v29H35V46l-8 4-6-13z"),
            new Product(
                    "headphones",
                    "Quiet wireless headphones",
                    399,
                    899,
                    List.of("Black", "Sand"),
                    "11",
                    "268",
                    "M28 56v-6a22 22 0 0 1 44 0v6M28 54h9v20h-5q-6 0-6-6v-8zM72 54h-9v20h5q6 0 6-6v-8z"),
            new Product(
                    "watch",
                    "Trail sports watch",
                    549,
                    999,
                    List.of(""),
                    "3",
                    "196",
                    "M50 34a16 16 0 1 0 .1 0M50 42v8l6 4M41 36l2-14h14l2 14M41 64l2 14h14l2-14"),
            new Product(
                    "mug",
                    "Stoneware mug",
                    19,
                    49,
                    List.of(""),
                    "5",
                    "38",
                    "M30 38h32v26q0 10-10 10H40q-10 0-10-10zM62 44h5a9 9 0 0 1 0 18h-5M40 24v7M52 24v7"));

    private SampleCampaign() {}

    public static Campaign open(SeckillClient client, ZoneId zone) {
        Campaign campaign = Campaign.create(
                client.operator(),
                Map.of(
                        "title",
                        "Mid-year sale",
                        "timeZone",
                        zone.getId(),
                        "maxUnitsPerBuyer",
                        3,
                        "maxUnitsPerProduct",
                        1));
        campaign.importFile(file(starts(zone))).expect(200);
        campaign.change("publish").expect(200);
        String sold = PRODUCTS.stream().map(Product::sold).collect(joining());
        List<JsonNode> sales = campaign.awaitShown(WAVES * sold.length());
        List<String> purchases = IntStream.range(0, sold.length())
                .boxed()
                .flatMap(index ->
                        Collections.nCopies(
                                sold.charAt(index) - '0',
                                sales.get(index).required("id").asString())
                                .stream())
                .toList();
        Parallel.forEach(purchases, saleId -> buy(client, saleId));
        return campaign;
    }

    /** Returns the start of the wave that is on now, of those after it, and the end of the last. */
    private static List<Instant> starts(ZoneId zone) {
        Instant now = Instant.now();
        List<Instant> times = LocalDate.now(zone)
                .minusDays(1)
                .datesUntil(LocalDate.now(zone).plusDays(3))
                .flatMap(day -> WAVE_HOURS.stream()
                        .map(hour -> day.atTime(hour, 0).atZone(zone).toInstant()))
                .toList();
        int current = (int) times.stream().filter(time -> !time.isAfter(now)).count() - 1;
        return times.subList(current, current + WAVES + 1);
    }

    private static String file(List<Instant> starts) {
        var file = new StringBuilder(
                "productId,variant,title,startsAt,endsAt,price,listPrice,stock,earlyAccess,imageUrl\n");
        for (int wave = 0; wave < WAVES; wave++) {
            Instant start = starts.get(wave);
            // Each wave lasts an hour into the next, so that the first cannot end while the demo buys from it.
            Instant end = starts.get(wave + 1).plus(Duration.ofHours(1));
            for (Product product : PRODUCTS) {
                product.variants()
                        .forEach(variant -> file.append("%s,%s,%s,%s,%s,%d,%d,%d,vip %s,\"%s\"\n"
                                .formatted(
                                        product.id(),
                                        variant,
                                        product.title(),
                                        start,
                                        end,
                                        product.price(),
                                        product.listPrice(),
                                        STOCK,
                                        start.minus(EARLY_ACCESS),
                                        picture(product))));
            }
        }
        return file.toString();
    }

    private static String picture(Product product) {
        return ("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='-25 -25 150 150'>"
                        + "<path d='M-25-25h150v150H-25z' fill='hsl(%1$s,70%%25,92%%25)'/>"
                        + "<path d='%2$s' fill='none' stroke='hsl(%1$s,55%%25,35%%25)' stroke-width='3' stroke-linecap='round' stroke-linejoin='round'/></svg>")
                .formatted(product.hue(), product.drawing());
    }

    private static void buy(SeckillClient client, String saleId) {
        Buyer buyer = client.buyer("shopper-" + UUID.randomUUID());
        Await.require(Duration.ofMinutes(1), "a shopper had bought in sale " + saleId, () -> {
            String orderId = buyer.claim(saleId).orderId();
            Reply order = buyer.order(orderId).expect(200);
            return order.text("status").equals("PAID")
                    || (order.text("status").equals("PENDING_PAYMENT")
                            && client.payments().report(Payment.of(order)).status() == 200);
        });
    }
}
