package dev.seckill.loadtest.bench;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.probe.Meter;
import dev.seckill.loadtest.bench.probe.Mysql;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.load.generator.Measurements;
import dev.seckill.loadtest.load.generator.Outcomes;
import java.time.Duration;
import java.time.Instant;
import java.util.function.LongSupplier;

/** How fast a backlog in Kafka becomes orders, against bare inserts of the same rows into the same table. */
record DrainRow(Rig rig, Figures figures) implements Runnable {
    private static final String DRAINING = "Draining the backlog";
    private static final String BARE = "Bare 500-row inserts";
    private static final Duration PATIENCE = Duration.ofMinutes(4);
    private static final Duration LOOK_EVERY = Duration.ofMillis(20);
    private static final int RUSHES_MAX = 5;

    @Override
    public void run() {
        SeckillSeller seckill = rig.warmSeckill();
        rig.inRounds("drain", () -> {
            String saleId = seckill.open(RUSHES_MAX * rig.sizes.backlog);
            SeckillSeller.Shard shard = seckill.shardOf(saleId);
            String readAllocated =
                    "SELECT allocated FROM %s.ledger_sales WHERE id = '%s'".formatted(shard.schema(), saleId);
            long backlog;
            // Locking the sale's ledger row holds the claims in Kafka, and leaves the order service running and warm.
            try (Mysql stall = new Mysql(rig.stack.catalogueServer())) {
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
        figures.judge(Target.atLeast(
                0.4,
                "Draining %,d claims ÷ bare inserts".formatted(rig.sizes.backlog),
                figures.ratio(Measure.STORED, DRAINING, BARE)));
    }

    private long buildBacklog(SeckillSeller seckill, String saleId) {
        int accepted = 0;
        for (int rushes = 1; accepted < rig.sizes.backlog; rushes++) {
            Measurements rush = rig.buyers.rush(
                    seckill.endpoint(), saleId, rig.buyers.signIn(rig.sizes.backlog - accepted), PATIENCE);
            accepted += Math.toIntExact(rush.count(Outcomes.ACCEPTED));
            if (accepted < rig.sizes.backlog && rushes == RUSHES_MAX) {
                throw new LauncherException(
                        "The backlog stopped at %,d claims, with %s. Is seckill.backlog-limit lower than --backlog?"
                                .formatted(accepted, rush.counts()));
            }
        }
        Operator operator = seckill.client().operator();
        if (!Await.until(
                PATIENCE, () -> operator.health().json().at("/backlog/outbox").asLong(-1) == 0)) {
            throw new LauncherException("The claims did not all reach Kafka: " + operator.health());
        }
        return accepted;
    }

    /** Timed from the first batch, since the consumer may be between two attempts when the lock goes. */
    private void drain(SeckillSeller seckill, long backlog, LongSupplier written) {
        Meter meter = new Meter(seckill.processes());
        long first = awaitAtLeast(1, written);
        long start = System.nanoTime();
        long last = awaitAtLeast(backlog, written);
        add(DRAINING, last - first, start, meter).itemiseIn(figures, DRAINING);
    }

    private void insertBare(BareInserts inserts) {
        Meter meter = new Meter(Processes.of(rig.stack, "mysql"));
        long start = System.nanoTime();
        add(BARE, inserts.run(), start, meter);
    }

    private Meter.Bill add(String subject, long rows, long startNanos, Meter meter) {
        figures.add(subject, Measure.STORED, rows * 1e9 / (System.nanoTime() - startNanos));
        Meter.Bill bill = meter.read(rows);
        bill.addTo(figures, subject);
        return bill;
    }

    private static long awaitAtLeast(long wanted, LongSupplier written) {
        Instant deadline = Instant.now().plus(PATIENCE);
        for (long count = written.getAsLong(); ; count = written.getAsLong()) {
            if (count >= wanted) {
                return count;
            }
            if (Instant.now().isAfter(deadline)) {
                throw new LauncherException("The backlog did not drain: %,d orders were written.".formatted(count));
            }
            Await.elapse(LOOK_EVERY);
        }
    }
}
