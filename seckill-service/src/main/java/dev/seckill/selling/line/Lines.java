package dev.seckill.selling.line;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.loop.Trouble;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.selling.feed.Feed;
import dev.seckill.selling.queue.Drain;
import dev.seckill.selling.redis.Script;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.stock.Bucket;
import dev.seckill.selling.stock.Buckets;
import dev.seckill.selling.stock.Stirrings;
import dev.seckill.selling.stock.Stock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Moves the lines on: makes a draw that is due, serves those who wait, and lets direct claims in when nobody does. */
@Component
public class Lines {
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private final Sales sales;

    private final Feed feed;
    private final Buckets buckets;
    private final LedgerApi ledger;
    private final Drain drain;
    private final Turns turns;
    private final Stirrings stirrings;
    private final Stirrings.Watcher due;
    private final Set<SaleRef> moving = ConcurrentHashMap.newKeySet();
    private final Trouble trouble = new Trouble("Moving a line");

    /** How many entries each sale had taken when the ledger was last known to have them all. */
    private final Cache<SaleRef, Long> stored =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).build();

    Lines(
            Sales sales,
            Feed feed,
            Buckets buckets,
            LedgerApi ledger,
            Drain drain,
            Turns turns,
            Stirrings stirrings,
            Loops loops) {
        this.sales = sales;

        this.feed = feed;
        this.buckets = buckets;
        this.ledger = ledger;
        this.drain = drain;
        this.turns = turns;
        this.stirrings = stirrings;
        this.due = stirrings.watch();
        loops.inEachLane(INTERVAL, "lines", lane -> due.take(lane).forEach(this::moveAside));
    }

    /** The reconciler calls this at each look, so nothing that a crash or a failure drops here stays undone. */
    public void lookAt(SaleRef sale) {
        due.add(sale);
    }

    /** For a rebuild, once it has drained the queue. Whoever enters a draw counts as waiting from the start. */
    public void restore(Sale sale) {
        if (sale.terms().waitlist()) {
            buckets.forgetEntries(sale.ref());
            buckets.setAnyoneWaits(sale.ref(), sale.snapshot().awaitsDraw() || anyoneWaits(sale.ref()));
        }
    }

    /** On a thread of its own, so that one sale's wait for its queue holds up no other line. */
    private void moveAside(SaleRef sale) {
        if (!moving.add(sale)) {
            due.add(sale);
            return;
        }
        Thread.startVirtualThread(() -> {
            trouble.attempt(() -> feed.read(sale.lane(), SaleSnapshot.nameOf(sale.id()), SaleSnapshot.class)
                    .ifPresent(this::move));
            moving.remove(sale);
        });
    }

    private void move(SaleSnapshot snapshot) {
        SaleRef sale = snapshot.ref();
        if (!snapshot.terms().waitlist()
                || snapshot.terms().draft()
                || snapshot.stateAt(System.currentTimeMillis(), false) != SaleState.OPEN) {
            return;
        }
        Stock stock = buckets.read(sale);
        if (!stock.isOpen()) {
            return;
        }
        if (snapshot.awaitsDraw()) {
            draw(sales.latest(sale));
        } else if (anyoneWaits(sale)) {
            serve(stock);
        } else if (stock.anyoneWaits()) {
            drain.await(sale);
            if (!anyoneWaits(sale)) {
                buckets.setNobodyWaits(stock);
            }
            stirrings.stir(sale);
        }
    }

    /** The seed is shown only when Redis takes no more entries for the draw, and the ledger has all that it took. */
    private void draw(Sale sale) {
        SaleRef ref = sale.ref();
        if (sale.snapshot().awaitsDraw() && entriesHaveClosed(sale)) {
            drain.await(ref);
            sales.markDrawn(sale);
        }
        Sale latest = sales.latest(ref);
        if (!latest.isSwitchedOff()) {
            ledger.put(latest.forLedger());
            buckets.giveTerms(latest.snapshot());
            feed.publish(latest.snapshot());
            stirrings.stir(ref);
        }
    }

    /** By the clock of each bucket's own Redis. */
    private boolean entriesHaveClosed(Sale sale) {
        buckets.giveTerms(sale.snapshot());
        return buckets.runOnAll(sale.ref(), Script.HAS_STARTED, index -> List.of());
    }

    private void serve(Stock stock) {
        SaleRef sale = stock.sale();
        if (!stock.buckets().stream().allMatch(Bucket::anyoneWaits)) {
            buckets.setAnyoneWaits(sale, true);
        }
        if (!turns.serve(sale)) {
            due.add(sale);
        } else if (buckets.read(sale).left() > 0 && !Objects.equals(stored.getIfPresent(sale), stock.joined())) {
            // The units may be enough for someone whose entry is still on its way.
            drain.await(sale);
            stored.put(sale, stock.joined());
            due.add(sale);
        }
    }

    private boolean anyoneWaits(SaleRef sale) {
        return !ledger.waiting(sale, "", ClaimAccepted.QUANTITY_MAX, 1).isEmpty();
    }
}
