package dev.seckill.selling.feed;

import com.google.common.hash.BloomFilter;
import dev.seckill.common.feed.Filters;
import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.loop.Loops;
import dev.seckill.selling.stock.Buckets;
import dev.seckill.selling.stock.Holds;
import dev.seckill.selling.stock.Stirrings;
import dev.seckill.selling.stock.Stock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Tells the gateways how many units are left, and who holds them once none is. */
@Component
public class StockLevels {
    private static final Duration INTERVAL = Duration.ofMillis(200);

    private final Feed feed;
    private final Buckets buckets;
    private final Holds holds;
    private final Stirrings.Watcher soldOut = new Stirrings.Watcher();

    StockLevels(Feed feed, Buckets buckets, Holds holds, Stirrings stirrings, Loops loops) {
        this.feed = feed;
        this.buckets = buckets;
        this.holds = holds;
        Stirrings.Watcher stirred = stirrings.watch();
        // What a failure drops here, the reconciler publishes on its next look at the sale.
        loops.inEachLane(INTERVAL, "stock-levels", lane -> stirred.take(lane).forEach(this::publish));
        loops.inEachLane(INTERVAL, "holder-filters", lane -> soldOut.take(lane).forEach(this::publishHolders));
    }

    /** Publishes nothing of a sale that is being rebuilt: a missing bucket is not an empty one. */
    public void publish(SaleRef sale) {
        long ticket = feed.ticket(sale.lane());
        Stock stock = buckets.read(sale);
        if (stock.isOpen()) {
            feed.publish(
                    sale.lane(),
                    new StockLevel(sale.id(), stock.left(), stock.holdersMark(), stock.anyoneWaits()),
                    ticket);
            if (stock.left() == 0) {
                soldOut.add(sale);
            }
        }
    }

    /** Frees the memory that a closed sale's holders take in Redis and in every gateway. */
    public void forgetHolders(SaleRef sale) {
        feed.publish(sale.lane(), HolderFilter.none(sale.id()), feed.ticket(sale.lane()));
    }

    private void publishHolders(SaleRef sale) {
        long ticket = feed.ticket(sale.lane());
        Stock stock = buckets.read(sale);
        String mark = stock.holdersMark();
        if (!stock.isOpen() || stock.left() > 0 || isPublished(sale, mark)) {
            return;
        }
        BloomFilter<CharSequence> holders = Filters.forUpTo(holds.count(sale));
        holds.forEach(sale, (name, hold) -> holders.put(name));
        Stock after = buckets.read(sale);
        if (after.isOpen() && after.holdersMark().equals(mark)) {
            feed.publish(sale.lane(), new HolderFilter(sale.id(), mark, Filters.encode(holders)), ticket);
        }
    }

    private boolean isPublished(SaleRef sale, String mark) {
        return feed.read(sale.lane(), HolderFilter.nameOf(sale.id()), HolderFilter.class)
                .filter(filter -> filter.holdersMark().equals(mark))
                .isPresent();
    }
}
