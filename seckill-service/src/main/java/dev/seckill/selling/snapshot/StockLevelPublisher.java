package dev.seckill.selling.snapshot;

import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.stock.ActiveSaleTracker;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.Stock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Tells the gateways how many units each busy sale has left. */
@Component
public class StockLevelPublisher implements PerLaneTask {
    /** With more busy sales than this, each is published less often, so that the work does not grow with their number. */
    private static final int SALES_PER_PASS = 10;

    private final SnapshotFeed feed;
    private final BucketRepository buckets;
    private final HolderFilterPublisher holders;
    private final ActiveSaleTracker.Subscription active;

    StockLevelPublisher(
            SnapshotFeed feed, BucketRepository buckets, HolderFilterPublisher holders, ActiveSaleTracker activeSales) {
        this.feed = feed;
        this.buckets = buckets;
        this.holders = holders;
        this.active = activeSales.subscribe();
    }

    @Override
    public Duration delay() {
        return Duration.ofMillis(200);
    }

    /** Publishes the levels of the active sales. If this fails, the reconciler publishes them at its next check. */
    @Override
    public void run(Lane lane) {
        active.take(lane, SALES_PER_PASS).forEach(this::publish);
    }

    /** Publishes nothing for a sale that is being rebuilt, because a missing bucket is not an empty one. */
    public void publish(SaleRef sale) {
        long ticket = feed.ticket(sale.lane());
        Stock stock = buckets.read(sale);
        if (stock.isOpen()) {
            feed.publish(
                    sale.lane(),
                    new StockLevel(sale.id(), stock.left(), stock.holdersMark(), stock.anyoneWaits(), stock.taken()),
                    ticket);
            if (stock.left() == 0) {
                holders.publishSoon(sale);
            }
        }
    }
}
