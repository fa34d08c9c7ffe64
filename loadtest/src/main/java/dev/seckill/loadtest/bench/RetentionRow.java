package dev.seckill.loadtest.bench;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.loadtest.store.OrderSeeder;
import java.time.Duration;
import java.util.Map;

/** Compares whole purchases while retention deletes the orders of an old sale with purchases while it has nothing to do. */
record RetentionRow(BenchContext context, Figures figures) implements Runnable {

    static final Map<String, String> SETTINGS = Map.of("seckill.retention.orders", "1d");

    private static final String ALONE = "Selling alone";
    private static final String BESIDE = "Selling beside retention";

    /** This is more than retention deletes in a second, so the old sale outlasts a round. */
    private static final int ORDERS_PER_SECOND = 2_000;

    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @Override
    public void run() {
        Purchases purchases = new Purchases(context);
        purchases.warm(context.options.warmUp().multipliedBy(2));
        // The rounds alone come before and after, so that a machine that is getting faster or slower favours neither.
        context.inRounds("retention", () -> {
            purchases.measure(figures, ALONE);
            besideRetention(() -> {
                purchases.measure(figures, BESIDE);
                purchases.measure(figures, BESIDE);
            });
            purchases.measure(figures, ALONE);
        });
        figures.expectAtLeast(
                0.9, "Whole purchases/s beside retention ÷ alone", figures.ratio(Measure.PURCHASES, BESIDE, ALONE));
    }

    private void besideRetention(Runnable work) {
        SeckillSeller seckill = context.seckill();
        int orders = ORDERS_PER_SECOND * 4 * context.options.seconds;
        String saleId = seckill.closedSale(orders);
        Databases databases = new Databases(context.stack, Lane.REAL);
        OrderSeeder.write(databases, databases.sale(saleId), orders);
        SeckillSeller.Shard shard = seckill.shardOf(saleId);
        String ofSale = " FROM %s.ledger_sales WHERE id = '%s'".formatted(shard.schema(), saleId);
        String backdate =
                "UPDATE %s.ledger_sales SET closed_at = closed_at - INTERVAL 2 DAY WHERE id = ? AND closed_at IS NOT NULL"
                        .formatted(shard.schema());
        Await.require(
                TIMEOUT,
                "the old sale had closed",
                () -> seckill.mysql().sql(backdate).param(saleId).update() == 1);
        Await.require(
                TIMEOUT, "retention had begun", () -> seckill.mysql().number("SELECT removed_units" + ofSale) > 0);

        long before = seckill.mysql().number("SELECT removed_units" + ofSale);
        long start = System.nanoTime();
        work.run();
        long after = seckill.mysql().number("SELECT removed_units" + ofSale);
        if (after == orders) {
            throw new LauncherException("Retention ran out of orders before the round ended. Raise --seconds.");
        }
        figures.add(BESIDE, Measure.DELETED, (after - before) / ((System.nanoTime() - start) / 1e9));

        // Retention would take minutes over the rest.
        seckill.mysql().execute("DELETE FROM %s WHERE sale_id = '%s'".formatted(shard.orders(), saleId));
        Await.require(
                TIMEOUT,
                "retention had finished",
                () -> seckill.mysql().number("SELECT retention_stage" + ofSale) == 2);
    }
}
