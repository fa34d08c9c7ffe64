package dev.seckill.loadtest.bench;

import static java.util.stream.Collectors.joining;

import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.LongStream;

/** Fills the catalogue with ended sales by SQL, as copies of a real one. The seckill service then publishes them. */
final class EndedSalesSeeder {
    private static final String COPIED =
            "version, switch_position, closed, stock, buckets, shard_database, shard_table, terms, seed, request_digest, created_at";
    private static final Duration LISTED_WITHIN = Duration.ofMinutes(3);

    private static final int SALES_PER_INSERT = 2000;

    private EndedSalesSeeder() {}

    /** Returns when the gateway has them all. */
    static void add(SeckillSeller seckill, int count) {
        String original = seckill.closedSale(1);
        long first = seckill.mysql().number("SELECT MAX(number) FROM %s.sales".formatted(SeckillSeller.CATALOGUE));
        List<String> saleIds = LongStream.range(first, first + count)
                .mapToObj(number -> String.format(Locale.ROOT, "se%06d", number))
                .toList();
        for (int from = 0; from < count; from += SALES_PER_INSERT) {
            String copies = saleIds.subList(from, Math.min(count, from + SALES_PER_INSERT)).stream()
                    .map(saleId -> "SELECT '" + saleId + "' AS id")
                    .collect(joining(" UNION ALL "));
            seckill.mysql()
                    .execute(
                            "INSERT INTO %1$s.sales (id, %2$s) SELECT copies.id, %2$s FROM %1$s.sales, (%3$s) copies WHERE sales.id = '%4$s'"
                                    .formatted(SeckillSeller.CATALOGUE, COPIED, copies, original));
        }
        Await.require(LISTED_WITHIN, "the gateway listed %,d ended sales".formatted(count), () -> {
            Set<String> missing = new HashSet<>(saleIds);
            seckill.client()
                    .operator()
                    .list("/sales")
                    .forEach(sale -> missing.remove(sale.path("id").asString("")));
            return missing.isEmpty();
        });
    }
}
