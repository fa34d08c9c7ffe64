package dev.seckill.selling.line;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.seckill.common.feed.DrawCommitment;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.relay.QueueDrainer;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.snapshot.SnapshotFeed;
import dev.seckill.selling.stock.ActiveSaleTracker;
import dev.seckill.selling.stock.Bucket;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.Stock;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Service;

/**
 * Advances the sales' lines: runs a draw that is due, allocates units to waiting buyers, and allows direct claims again
 * once nobody is waiting.
 */
@Service
public class LineService implements PerLaneTask {
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private final SaleService sales;

    private final SnapshotFeed feed;
    private final BucketRepository buckets;
    private final LedgerApi ledger;
    private final QueueDrainer drainer;
    private final LineAllocator allocator;
    private final BeaconDrawService beaconDraws;
    private final ActiveSaleTracker activeSales;
    private final ActiveSaleTracker.Subscription due;
    private final Clock clock;
    private final Set<SaleRef> moving = ConcurrentHashMap.newKeySet();
    private final FailureLogger failures = new FailureLogger("Moving a line");

    /** For each sale, the number of entries that Redis had accepted when the ledger was last known to have them all. */
    private final Cache<SaleRef, Long> stored =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).build();

    /**
     * The sales known to have no line. They are skipped, because every busy sale is marked active and most have no
     * line. The reconciler removes a sale from this cache when the sale gets a line.
     */
    private final Cache<SaleRef, Boolean> withoutLine =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).build();

    LineService(
            SaleService sales,
            SnapshotFeed feed,
            BucketRepository buckets,
            LedgerApi ledger,
            QueueDrainer drainer,
            LineAllocator allocator,
            BeaconDrawService beaconDraws,
            ActiveSaleTracker activeSales,
            Clock clock) {
        this.sales = sales;

        this.feed = feed;
        this.buckets = buckets;
        this.ledger = ledger;
        this.drainer = drainer;
        this.allocator = allocator;
        this.beaconDraws = beaconDraws;
        this.activeSales = activeSales;
        this.clock = clock;
        this.due = activeSales.subscribe();
    }

    @Override
    public Duration delay() {
        return INTERVAL;
    }

    @Override
    public void run(Lane lane) {
        due.take(lane).forEach(this::moveOnVirtualThread);
    }

    /**
     * Schedules a pass over the sale's line. The reconciler calls this at each check, so work lost to a crash or
     * failure is retried.
     */
    public void schedule(SaleRef sale) {
        withoutLine.invalidate(sale);
        due.add(sale);
    }

    /**
     * Restores the line's state in Redis during a rebuild, after the queue has drained. A sale that awaits its draw
     * always counts as having waiting buyers.
     */
    public void restore(Sale sale) {
        if (sale.terms().limits().waitlist()) {
            buckets.forgetEntries(sale.ref());
            buckets.setAnyoneWaits(sale.ref(), sale.snapshot().awaitsDraw() || anyoneWaits(sale.ref()));
        }
    }

    /** Advances the line on its own thread, so that waiting for one sale's queue to drain delays no other line. */
    private void moveOnVirtualThread(SaleRef sale) {
        if (withoutLine.getIfPresent(sale) != null) {
            return;
        }
        if (!moving.add(sale)) {
            due.add(sale);
            return;
        }
        Thread.startVirtualThread(() -> {
            failures.attempt(() -> feed.read(sale.lane(), SaleSnapshot.nameOf(sale.id()), SaleSnapshot.class)
                    .ifPresent(this::move));
            moving.remove(sale);
        });
    }

    private void move(SaleSnapshot snapshot) {
        SaleRef sale = snapshot.ref();
        if (!snapshot.terms().limits().waitlist()) {
            withoutLine.put(sale, true);
            return;
        }
        if (snapshot.terms().window().draft() || snapshot.stateAt(clock.millis(), false) != SaleState.OPEN) {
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
            drainer.await(sale);
            if (!anyoneWaits(sale)) {
                buckets.setNobodyWaits(stock);
            }
            activeSales.markActive(sale);
        }
    }

    /**
     * Runs the draw. The seed is revealed only after Redis has stopped accepting entries for it and the ledger has them
     * all.
     */
    private void draw(Sale sale) {
        SaleRef ref = sale.ref();
        if (sale.snapshot().awaitsDraw() && entriesHaveClosed(sale)) {
            drainer.await(ref);
            DrawCommitment.Beacon beacon = sale.snapshot().beacon();
            if (beacon == null) {
                sales.markDrawn(sale, null);
            } else if (!beaconDraws.advance(sale, beacon)) {
                // The reconciler schedules a draw that is overdue at each of its checks.
                return;
            }
        }
        Sale latest = sales.latest(ref);
        if (!latest.isSwitchedOff()) {
            ledger.put(latest.forLedger());
            buckets.writeTerms(latest.snapshot());
            feed.publish(latest.snapshot());
            activeSales.markActive(ref);
        }
    }

    /** Returns whether the draw's entries have closed in every bucket, by the clock of that bucket's Redis node. */
    private boolean entriesHaveClosed(Sale sale) {
        buckets.writeTerms(sale.snapshot());
        return buckets.runOnAll(sale.ref(), LuaScripts.HAS_STARTED, index -> List.of());
    }

    private void serve(Stock stock) {
        SaleRef sale = stock.sale();
        if (!stock.buckets().stream().allMatch(Bucket::anyoneWaits)) {
            buckets.setAnyoneWaits(sale, true);
        }
        if (!allocator.serve(sale)) {
            due.add(sale);
        } else if (buckets.read(sale).left() > 0 && !Objects.equals(stored.getIfPresent(sale), stock.joined())) {
            // The units may be enough for a buyer whose entry has not reached the ledger yet.
            drainer.await(sale);
            stored.put(sale, stock.joined());
            due.add(sale);
        }
    }

    private boolean anyoneWaits(SaleRef sale) {
        return !ledger.waiting(sale, "", ClaimAccepted.QUANTITY_MAX, 1).isEmpty();
    }
}
