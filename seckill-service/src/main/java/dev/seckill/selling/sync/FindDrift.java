package dev.seckill.selling.sync;

import com.google.common.collect.Lists;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.Holder;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.redis.Hold;
import dev.seckill.selling.queue.Drain;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.stock.Buckets;
import dev.seckill.selling.stock.Holds;
import dev.seckill.selling.stock.Stock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.springframework.stereotype.Component;

/** Looks for a difference between Redis and the ledger that will not go away by itself. The sale goes on meanwhile. */
@Component
class FindDrift {
    private final Redis redis;
    private final Buckets buckets;
    private final Holds holds;
    private final LedgerApi ledger;
    private final Drain drain;

    FindDrift(Redis redis, Buckets buckets, Holds holds, LedgerApi ledger, Drain drain) {
        this.redis = redis;
        this.buckets = buckets;
        this.holds = holds;
        this.ledger = ledger;
        this.drain = drain;
    }

    Comparison compare(Sale sale) {
        LedgerCounters counters = ledger.put(sale.forLedger());
        return new Comparison(counters, buckets.read(sale.ref()));
    }

    /** Cheap whatever the sale's size. Only for a sale with no adjustment under way. */
    Optional<String> inCounters(Comparison now) {
        Stock stock = now.stock();
        if (stock.size() != now.ledger().stock()) {
            return Optional.of("Redis and the ledger differ on the stock");
        }
        boolean unitsFromNowhere =
                stock.hasReceivedMoreThanSentIn(stock) && stock.hasReceivedMoreThanSentIn(buckets.read(stock.sale()));
        return unitsFromNowhere ? Optional.of("a bucket has received more than was sent") : Optional.empty();
    }

    /** Reads every holder, a page at a time. */
    Optional<String> inHolders(Sale sale, Comparison before) {
        SaleRef ref = sale.ref();
        long after = 0;
        for (List<Holder> page = ledger.holders(ref, after); !page.isEmpty(); page = ledger.holders(ref, after)) {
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
        // Whatever was on its way has arrived after this. If nothing moved, nothing was on its way.
        drain.await(ref);
        return compare(sale).totals().equals(before.totals())
                ? Optional.of("a difference in the totals has lasted")
                : Optional.empty();
    }

    private boolean differs(SaleRef sale, long after, List<Holder> page) {
        Map<String, Hold> inRedis = holds.of(sale, Lists.transform(page, Holder::claimant));
        Set<Holder> suspects = new HashSet<>();
        List<Holder> unreleased = new ArrayList<>();
        for (Holder holder : page) {
            Hold hold = inRedis.get(holder.claimant().holdName());
            if (hold == null || (holder.live() && !hold.equals(holder.hold()))) {
                suspects.add(holder);
            } else if (!holder.live() && hold.live() && hold.orderId().equals(holder.orderId())) {
                unreleased.add(holder);
            }
        }
        // Its event is late or lost. Either way the release is due, and it needs no rebuild.
        Lists.partition(unreleased, 1000)
                .forEach(some ->
                        redis.forEach(some, holder -> holds.release(sale, holder.claimant(), holder.orderId())));
        // A suspect may only have been freed since the page was read.
        return !suspects.isEmpty() && ledger.holders(sale, after).stream().anyMatch(suspects::contains);
    }
}
