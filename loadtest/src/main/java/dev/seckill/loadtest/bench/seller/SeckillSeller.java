package dev.seckill.loadtest.bench.seller;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.bench.probe.Mysql;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.load.generator.Endpoint;
import java.time.Duration;
import java.time.Instant;

/** Seckill as it is shipped, in the real lane and through the gateway. */
public record SeckillSeller(LocalStack stack, SeckillClient client, Mysql mysql) implements Seller {
    public static final String NAME = "Seckill";
    public static final String CATALOGUE = "seckill_catalogue_real";

    /** The rate layer judges every claim, but is set too high to be what is measured. */
    private static final int CLAIMS_PER_SECOND = 1_000_000;

    private static final Duration LONGER_THAN_A_RUN = Duration.ofHours(12);
    private static final Duration DRAINED_WITHIN = Duration.ofMinutes(2);

    /** Where a sale's orders are. */
    public record Shard(String schema, String table) {
        public String orders() {
            return schema + "." + table;
        }
    }

    public static NewSale sale(int stock) {
        return NewSale.withStock(stock)
                .endsAt(Instant.now().plus(LONGER_THAN_A_RUN))
                .expiringAfter(LONGER_THAN_A_RUN)
                .with("maxClaimsPerSecond", CLAIMS_PER_SECOND);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Endpoint endpoint() {
        return Endpoint.parse(stack.url());
    }

    @Override
    public Processes processes() {
        return Processes.of(stack);
    }

    @Override
    public String open(int stock) {
        return open(sale(stock));
    }

    public String open(NewSale sale) {
        return client.operator().open(sale);
    }

    @Override
    public long unitsStored(String saleId) {
        // Each is for one unit, and only a rejected claim has no position.
        return mysql.number("SELECT COUNT(position) FROM %s WHERE sale_id = '%s'"
                .formatted(shardOf(saleId).orders(), saleId));
    }

    @Override
    public void close(String saleId) {
        Operator operator = client.operator();
        if (!Await.until(DRAINED_WITHIN, () -> operator.books(saleId).queued() == 0)) {
            throw new LauncherException(
                    "The queue of sale %s did not drain: %s".formatted(saleId, operator.books(saleId)));
        }
        operator.end(saleId).expect(200);
    }

    public Shard shardOf(String saleId) {
        String lookUp = " FROM %s.sales WHERE id = '%s'".formatted(CATALOGUE, saleId);
        return new Shard(
                "seckill_orders_" + mysql.number("SELECT shard_database" + lookUp) + "_real",
                "orders_" + mysql.number("SELECT shard_table" + lookUp));
    }
}
