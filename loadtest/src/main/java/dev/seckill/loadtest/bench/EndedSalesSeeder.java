package dev.seckill.loadtest.bench;

import static java.util.stream.Collectors.joining;

import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Fills the catalogue with ended sales by SQL, as copies of a real one. The seckill service then publishes them. */
final class EndedSalesSeeder {
    private static final String COPIED =
            "version, switch_position, closed, stock, buckets, shard_database, shard_table, terms, seed, request_digest, created_at";
    private static final Duration LISTED_WITHIN = Duration.ofMinutes(3);

    private EndedSalesSeeder() {}

    /** Returns when the gateway has them all. Their ids are fixed, so a stack can take them only once. */
    static void add(SeckillSeller seckill, int count) {
        String original = seckill.closedSale(1);
        List<String> saleIds = IntStream.range(0, count)
                .mapToObj(number -> String.format(Locale.ROOT, "se%06d", number))
                .toList();
        String copies =
                saleIds.stream().map(saleId -> "SELECT '" + saleId + "' AS id").collect(joining(" UNION ALL "));
        seckill.mysql()
                .execute(
                        "INSERT INTO %1$s.sales (id, %2$s) SELECT copies.id, %2$s FROM %1$s.sales, (%3$s) copies WHERE sales.id = '%4$s'"
                                .formatted(SeckillSeller.CATALOGUE, COPIED, copies, original));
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
