package dev.seckill.selling.reconcile;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerHold;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.line.LineService;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.relay.QueueDrainer;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.Stock;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Replaces a sale's stock and holds in Redis with the ledger's. Each step carries the rebuild's epoch, so a rebuild
 * that has been superseded, or that resumes after a long pause, changes nothing. A rebuild that crashes leaves the
 * buckets fenced, which the reconciler detects as drift.
 */
@Component
class StockRebuilder {
    private static final Logger log = LoggerFactory.getLogger(StockRebuilder.class);
    /** This and {@link #ASKED_FOR} are the two reasons for a rebuild that do not indicate drift. */
    static final String NEW_SALE = "it is new";

    static final String ASKED_FOR = "an operator asked";

    private static final int HOLDS_PER_SCRIPT = 1000;

    private final SaleService sales;
    private final RedisExecutor redis;
    private final BucketRepository buckets;
    private final LedgerApi ledger;
    private final QueueDrainer drainer;
    private final LineService lines;
    private final AllowanceReconciler allowances;
    private final Map<Lane, Counter> drifts;
    private final Map<Lane, Counter> rebuilds;

    StockRebuilder(
            SaleService sales,
            RedisExecutor redis,
            BucketRepository buckets,
            LedgerApi ledger,
            QueueDrainer drainer,
            LineService lines,
            AllowanceReconciler allowances,
            MeterRegistry meters) {
        this.drifts = Lane.each(lane -> Counter.builder("seckill.drift")
                .description("Times that Redis was found to differ from the ledger.")
                .tag("lane", lane.label())
                .register(meters));
        this.rebuilds = Lane.each(lane -> Counter.builder("seckill.rebuilds")
                .description("Rebuilds finished, for drift or for an operator.")
                .tag("lane", lane.label())
                .register(meters));
        this.sales = sales;
        this.redis = redis;
        this.buckets = buckets;
        this.ledger = ledger;
        this.drainer = drainer;
        this.lines = lines;
        this.allowances = allowances;
    }

    void run(SaleRef sale, String reason) {
        long start = System.nanoTime();
        if (!Set.of(NEW_SALE, ASKED_FOR).contains(reason)) {
            requireNonNull(drifts.get(sale.lane())).increment();
        }
        long epoch = ledger.newEpoch(sale, buckets.read(sale).epoch());
        log.info("Loading {} in epoch {}, because {}", sale, epoch, reason);
        require(buckets.runOnAll(sale, LuaScripts.FENCE, index -> List.of(epoch)));

        // The sale is read after fencing, so that it includes a pause that was made while its buckets were missing.
        Sale wanted = sales.latest(sale);
        if (wanted.closed()) {
            buckets.delete(sale);
            return;
        }
        buckets.writeTerms(wanted.snapshot());

        // A sale that has never been open has nothing queued, and so can be loaded while Kafka is down.
        if (ledger.put(wanted.forLedger()).epoch() > 0) {
            drainer.await(sale);
        }
        LedgerCounters counters = ledger.enterEpoch(sale, epoch);
        require(counters.epoch() == epoch);
        load(wanted, counters);
        lines.restore(wanted);
        require(buckets.runOnAll(sale, LuaScripts.REOPEN, index -> List.of(epoch)));
        if (!reason.equals(NEW_SALE)) {
            allowances.checkSoon(sale);
            requireNonNull(rebuilds.get(sale.lane())).increment();
        }
        log.info("Loaded {} in epoch {} in {} ms", sale, epoch, NANOSECONDS.toMillis(System.nanoTime() - start));
    }

    private void load(Sale wanted, LedgerCounters counters) {
        SaleRef sale = wanted.ref();
        int[] pages = new int[sale.buckets()];
        int[] taken = new int[sale.buckets()];
        // The first page is empty, so that a bucket with no holders also has its old holds deleted.
        require(!redis.forEach(
                        BucketRepository.indexes(sale),
                        index -> buckets.loadHolds(
                                BucketKeys.of(sale, index), List.of(counters.epoch(), pages[index]++)))
                .contains(false));
        for (List<LedgerHold> page = ledger.holders(sale, 0);
                !page.isEmpty();
                page = ledger.holders(sale, page.getLast().position())) {
            allowances.restore(wanted, page);
            page.stream()
                    .collect(groupingBy(holder -> sale.homeBucket(holder.buyerId())))
                    .forEach((index, holders) -> {
                        taken[index] += holders.stream()
                                .filter(LedgerHold::live)
                                .mapToInt(LedgerHold::quantity)
                                .sum();
                        Lists.partition(holders, HOLDS_PER_SCRIPT)
                                .forEach(some ->
                                        loadHolds(BucketKeys.of(sale, index), counters.epoch(), pages[index]++, some));
                    });
        }
        int left = Math.max(0, counters.stock() - IntStream.of(taken).sum());
        require(buckets.runOnAll(sale, LuaScripts.LOAD_STOCK, index -> {
            int available = Stock.shareOf(left, sale, index);
            return List.of(counters.epoch(), pages[index], available, taken[index], counters.adjustment());
        }));
    }

    private void loadHolds(BucketKeys bucket, long epoch, int page, List<LedgerHold> holders) {
        List<Object> arguments = new ArrayList<>(List.of(epoch, page));
        holders.forEach(holder -> Collections.addAll(
                arguments, holder.claimant().holdName(), holder.hold().format()));
        require(redis.await(buckets.loadHolds(bucket, arguments)));
    }

    private static void require(boolean stepTaken) {
        if (!stepTaken) {
            throw Problem.unavailable("The rebuild was overtaken by another, or Redis lost part of it.")
                    .toException();
        }
    }
}
