package dev.seckill.selling.reconcile;

import com.google.common.collect.Lists;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerHold;
import dev.seckill.common.redis.Hold;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.relay.QueueDrainer;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.HoldRepository;
import dev.seckill.selling.stock.Stock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.springframework.stereotype.Component;

/**
 * Detects differences between Redis and the ledger that will not resolve on their own. The sale keeps running
 * meanwhile.
 */
@Component
class DriftDetector {
    private final RedisExecutor redis;
    private final BucketRepository buckets;
    private final HoldRepository holds;
    private final LedgerApi ledger;
    private final QueueDrainer drainer;

    DriftDetector(
            RedisExecutor redis,
            BucketRepository buckets,
            HoldRepository holds,
            LedgerApi ledger,
            QueueDrainer drainer) {
        this.redis = redis;
        this.buckets = buckets;
        this.holds = holds;
        this.ledger = ledger;
        this.drainer = drainer;
    }

    CounterComparison compare(Sale sale) {
        LedgerCounters counters = ledger.put(sale.forLedger());
        return new CounterComparison(counters, buckets.read(sale.ref()));
    }

    /**
     * Checks the counters for drift, which is cheap for a sale of any size. The sale must have no adjustment in
     * progress.
     */
    Optional<String> inCounters(CounterComparison now) {
        Stock stock = now.stock();
        if (stock.size() != now.ledger().stock()) {
            return Optional.of("Redis and the ledger differ on the stock");
        }
        boolean unitsFromNowhere =
                stock.hasReceivedMoreThanSentIn(stock) && stock.hasReceivedMoreThanSentIn(buckets.read(stock.sale()));
        return unitsFromNowhere ? Optional.of("a bucket has received more than was sent") : Optional.empty();
    }

    /** Checks the holds for drift by reading every holder, a page at a time. */
    Optional<String> inHolders(Sale sale, CounterComparison before) {
        SaleRef ref = sale.ref();
        long after = 0;
        for (List<LedgerHold> page = ledger.holders(ref, after); !page.isEmpty(); page = ledger.holders(ref, after)) {
            if (differs(ref, after, page)) {
                return Optional.of("Redis and the ledger differ on who holds units");
            }
            after = page.getLast().position();
        }
        var held = new LongAdder();
        holds.forEach(ref, (name, hold) -> held.add(hold.live() ? hold.quantity() : 0));
        if (before.totals().agree() && held.sum() == before.stock().taken()) {
            return Optional.empty();
        }
        // Draining delivers everything that was in flight. If the totals are then unchanged, the difference is real.
        drainer.await(ref);
        return compare(sale).totals().equals(before.totals())
                ? Optional.of("a difference in the totals has lasted")
                : Optional.empty();
    }

    private boolean differs(SaleRef sale, long after, List<LedgerHold> page) {
        Map<String, Hold> inRedis = holds.of(sale, Lists.transform(page, LedgerHold::claimant));
        Set<LedgerHold> suspects = new HashSet<>();
        List<LedgerHold> unreleased = new ArrayList<>();
        for (LedgerHold holder : page) {
            Hold hold = inRedis.get(holder.claimant().holdName());
            if (hold == null || (holder.live() && !hold.equals(holder.hold()))) {
                suspects.add(holder);
            } else if (!holder.live() && hold.live() && hold.orderId().equals(holder.orderId())) {
                unreleased.add(holder);
            }
        }
        // The event that frees such an order is late or lost. In both cases it is enough to release the hold, without a
        // rebuild.
        Lists.partition(unreleased, 1000)
                .forEach(some ->
                        redis.forEach(some, holder -> holds.release(sale, holder.claimant(), holder.orderId())));
        // A mismatched order may simply have been freed since the page was read, so the page is read again.
        return !suspects.isEmpty() && ledger.holders(sale, after).stream().anyMatch(suspects::contains);
    }
}
