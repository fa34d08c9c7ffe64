package dev.seckill.selling.sync;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.Holder;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.metrics.Metrics;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.line.Lines;
import dev.seckill.selling.queue.Drain;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Script;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.stock.Buckets;
import io.prometheus.metrics.core.metrics.Counter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Replaces a sale's stock and holds in Redis with the ledger's. Each step names the rebuild's own epoch, so one that is
 * overtaken, or wakes from a freeze, changes nothing; and one that dies leaves a fence, which is drift.
 */
@Component
class Rebuild {
    private static final Logger log = LoggerFactory.getLogger(Rebuild.class);
    /** The two reasons that are no drift. */
    static final String NEW_SALE = "it is new";

    static final String ASKED_FOR = "an operator asked";

    private static final int HOLDS_PER_SCRIPT = 1000;

    private final Sales sales;
    private final Redis redis;
    private final Buckets buckets;
    private final LedgerApi ledger;
    private final Drain drain;
    private final Lines lines;
    private final Counter drifts;
    private final Counter rebuilds;

    Rebuild(Sales sales, Redis redis, Buckets buckets, LedgerApi ledger, Drain drain, Lines lines, Metrics metrics) {
        this.drifts =
                metrics.counter("seckill_drift_total", "Times that Redis was found to differ from the ledger.", "lane");
        this.rebuilds =
                metrics.counter("seckill_rebuilds_total", "Rebuilds finished, for drift or for an operator.", "lane");
        for (Lane lane : Lane.values()) {
            // From zero, so that an alert sees the first one as an increase.
            drifts.initLabelValues(lane.label());
            rebuilds.initLabelValues(lane.label());
        }
        this.sales = sales;
        this.redis = redis;
        this.buckets = buckets;
        this.ledger = ledger;
        this.drain = drain;
        this.lines = lines;
    }

    void run(SaleRef sale, String reason) {
        long start = System.nanoTime();
        if (!Set.of(NEW_SALE, ASKED_FOR).contains(reason)) {
            drifts.labelValues(sale.lane().label()).inc();
        }
        long epoch = ledger.newEpoch(sale, buckets.read(sale).epoch());
        log.info("Loading {} in epoch {}, because {}", sale, epoch, reason);
        require(buckets.runOnAll(sale, Script.FENCE, index -> List.of(epoch)));

        // Read after fencing: a pause that found no bucket to tell is in the catalogue by now.
        Sale wanted = sales.latest(sale);
        if (wanted.closed()) {
            buckets.delete(sale);
            return;
        }
        buckets.giveTerms(wanted.snapshot());

        // A sale that has never been open has nothing queued, and so can be loaded while Kafka is down.
        if (ledger.put(wanted.forLedger()).epoch() > 0) {
            drain.await(sale);
        }
        LedgerCounters counters = ledger.enterEpoch(sale, epoch);
        require(counters.epoch() == epoch);
        load(sale, counters);
        lines.restore(wanted);
        require(buckets.runOnAll(sale, Script.REOPEN, index -> List.of(epoch)));
        if (!reason.equals(NEW_SALE)) {
            rebuilds.labelValues(sale.lane().label()).inc();
        }
        log.info("Loaded {} in epoch {} in {} ms", sale, epoch, NANOSECONDS.toMillis(System.nanoTime() - start));
    }

    private void load(SaleRef sale, LedgerCounters counters) {
        int[] pages = new int[sale.buckets()];
        int[] taken = new int[sale.buckets()];
        // An empty first page, so that a bucket with no holders loses its old ones too.
        require(buckets.runOnAll(sale, Script.LOAD_HOLDS, index -> List.of(counters.epoch(), pages[index]++)));
        for (List<Holder> page = ledger.holders(sale, 0);
                !page.isEmpty();
                page = ledger.holders(sale, page.getLast().position())) {
            page.stream()
                    .collect(groupingBy(holder -> sale.homeBucket(holder.buyerId())))
                    .forEach((index, holders) -> {
                        taken[index] += holders.stream()
                                .filter(Holder::live)
                                .mapToInt(Holder::quantity)
                                .sum();
                        Lists.partition(holders, HOLDS_PER_SCRIPT)
                                .forEach(some ->
                                        loadHolds(BucketKeys.of(sale, index), counters.epoch(), pages[index]++, some));
                    });
        }
        int left = Math.max(0, counters.stock() - IntStream.of(taken).sum());
        require(buckets.runOnAll(sale, Script.LOAD_STOCK, index -> {
            int available = left / sale.buckets() + (index < left % sale.buckets() ? 1 : 0);
            return List.of(counters.epoch(), pages[index], available, taken[index], counters.adjustment());
        }));
    }

    private void loadHolds(BucketKeys bucket, long epoch, int page, List<Holder> holders) {
        List<Object> arguments = new ArrayList<>(List.of(epoch, page));
        holders.forEach(holder -> Collections.addAll(
                arguments, holder.claimant().holdName(), holder.hold().format()));
        require(redis.await(buckets.<Boolean>send(bucket, Script.LOAD_HOLDS, arguments)));
    }

    private static void require(boolean stepTaken) {
        if (!stepTaken) {
            throw Problem.unavailable("The rebuild was overtaken by another, or Redis lost part of it.")
                    .raise();
        }
    }
}
