package dev.seckill.loadtest.bench;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import dev.seckill.loadtest.store.MysqlConnection;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Measures how fast a backlog in Kafka becomes orders, compared with plain inserts of the same rows. */
record DrainRow(BenchContext context, Figures figures) implements Runnable {
    private static final String DRAINING = "Draining the backlog";
    private static final String BARE = "Bare 500-row inserts";
    private static final Duration TIMEOUT = Duration.ofMinutes(4);
    private static final int ATTEMPTS_MAX = 5;

    @Override
    public void run() {
        SeckillSeller seckill = context.warmSeckill();
        context.inRounds("drain", () -> {
            String saleId = seckill.open(ATTEMPTS_MAX * context.options.backlog);
            SeckillSeller.Shard shard = seckill.shardOf(saleId);
            String readAllocated =
                    "SELECT allocated FROM %s.ledger_sales WHERE id = '%s'".formatted(shard.schema(), saleId);
            long backlog;
            // Locking the sale's ledger row holds the claims in Kafka, and leaves the order service running and warm.
            try (MysqlConnection stall = new MysqlConnection(context.stack.catalogueServer())) {
                stall.execute("START TRANSACTION");
                stall.number(readAllocated + " FOR UPDATE");
                backlog = buildBacklog(seckill, saleId);
            }
            drain(seckill, backlog, () -> seckill.mysql().number(readAllocated));
            if (seckill.unitsStored(saleId) < backlog) {
                throw new LauncherException("The ledger counts more orders of sale %s than it has.".formatted(saleId));
            }
            seckill.close(saleId);
            insertBare(new BareInserts(seckill.mysql(), shard, saleId));
        });
        figures.expectAtLeast(
                0.4,
                "Draining %,d claims ÷ bare inserts".formatted(context.options.backlog),
                figures.ratio(Measure.STORED, DRAINING, BARE));
    }

    private long buildBacklog(SeckillSeller seckill, String saleId) {
        int accepted = 0;
        for (int attempts = 1; accepted < context.options.backlog; attempts++) {
            Measurements claims = context.buyers.claimOnceEach(
                    seckill.endpoint(), saleId, context.buyers.signIn(context.options.backlog - accepted), TIMEOUT);
            accepted += Math.toIntExact(claims.count(Outcomes.ACCEPTED));
            if (accepted < context.options.backlog && attempts == ATTEMPTS_MAX) {
                throw new LauncherException(
                        "The backlog stopped at %,d claims, with %s. Is seckill.backlog-limit lower than --backlog?"
                                .formatted(accepted, claims.counts()));
            }
        }
        Operator operator = seckill.client().operator();
        if (!Await.until(TIMEOUT, () -> operator.hasNoBacklogIn("outbox"))) {
            throw new LauncherException("The claims did not all reach Kafka: " + operator.health());
        }
        return accepted;
    }

    /** Starts timing at the first batch, because the consumer may be between two retries when the lock is released. */
    private void drain(SeckillSeller seckill, long backlog, LongSupplier written) {
        ResourceMeter meter = new ResourceMeter(seckill.processes());
        long first = BenchContext.awaitOrders(1, written);
        long start = System.nanoTime();
        long last = BenchContext.awaitOrders(backlog, written);
        add(DRAINING, last - first, start, meter).itemiseIn(figures, DRAINING);
    }

    private void insertBare(BareInserts inserts) {
        ResourceMeter meter = new ResourceMeter(Processes.of(context.stack, "mysql"));
        long start = System.nanoTime();
        add(BARE, inserts.run(), start, meter);
    }

    private ResourceMeter.Usage add(String subject, long rows, long startNanos, ResourceMeter meter) {
        figures.add(subject, Measure.STORED, rows * 1e9 / (System.nanoTime() - startNanos));
        ResourceMeter.Usage usage = meter.read(rows);
        usage.addTo(figures, subject);
        return usage;
    }
}
