package dev.seckill.selling.snapshot;

import com.google.common.hash.BloomFilter;
import dev.seckill.common.feed.BloomFilters;
import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.stock.ActiveSaleTracker;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.HoldRepository;
import dev.seckill.selling.stock.Stock;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Gives the gateways a Bloom filter of a sold-out sale's holders, with which they can refuse everyone else from memory. */
@Component
public class HolderFilterPublisher implements PerLaneTask {
    private final SnapshotFeed feed;
    private final BucketRepository buckets;
    private final HoldRepository holds;
    private final ActiveSaleTracker.Subscription soldOut = new ActiveSaleTracker.Subscription();

    HolderFilterPublisher(SnapshotFeed feed, BucketRepository buckets, HoldRepository holds) {
        this.feed = feed;
        this.buckets = buckets;
        this.holds = holds;
    }

    @Override
    public Duration delay() {
        return Duration.ofMillis(200);
    }

    @Override
    public void run(Lane lane) {
        soldOut.take(lane).forEach(this::publish);
    }

    /** Frees the memory that a closed sale's filter takes in Redis and in every gateway. */
    public void withdraw(SaleRef sale) {
        feed.publish(sale.lane(), HolderFilter.none(sale.id()), feed.ticket(sale.lane()));
    }

    void publishSoon(SaleRef sale) {
        soldOut.add(sale);
    }

    private void publish(SaleRef sale) {
        long ticket = feed.ticket(sale.lane());
        Stock stock = buckets.read(sale);
        String mark = stock.holdersMark();
        if (!stock.isOpen() || stock.left() > 0 || isPublished(sale, mark)) {
            return;
        }
        BloomFilter<CharSequence> holders = BloomFilters.forUpTo(holds.count(sale));
        holds.forEach(sale, (name, hold) -> holders.put(name));
        Stock after = buckets.read(sale);
        if (after.isOpen() && after.holdersMark().equals(mark)) {
            feed.publish(sale.lane(), new HolderFilter(sale.id(), mark, BloomFilters.encode(holders)), ticket);
        }
    }

    private boolean isPublished(SaleRef sale, String mark) {
        return feed.read(sale.lane(), HolderFilter.nameOf(sale.id()), HolderFilter.class)
                .filter(filter -> filter.holdersMark().equals(mark))
                .isPresent();
    }
}
