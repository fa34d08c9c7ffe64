package dev.seckill.selling.snapshot;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.sale.SaleVersion;
import dev.seckill.selling.stock.ActiveSaleTracker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Republishes every sale that is not archived to the feed after Redis has lost data. Until then, a gateway cannot tell that a sale does not
 * exist.
 */
@Component
class FeedRefillTask implements PerLaneTask {
    private static final int SALES_PER_READ = 1000;

    private final SaleService sales;
    private final SnapshotFeed feed;
    private final SaleArchiver archiver;
    private final ActiveSaleTracker activeSales;

    FeedRefillTask(SaleService sales, SnapshotFeed feed, SaleArchiver archiver, ActiveSaleTracker activeSales) {
        this.sales = sales;
        this.feed = feed;
        this.archiver = archiver;
        this.activeSales = activeSales;
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(1);
    }

    @Override
    public void run(Lane lane) {
        long closed = archiver.catchUp(lane);
        if (feed.completeAt(lane).equals(Optional.of(closed))) {
            return;
        }
        for (List<SaleVersion> some :
                Iterables.partition(Iterables.concat(sales.unclosed(lane), sales.closed(lane)), SALES_PER_READ)) {
            List<Long> ranks = feed.ranks(lane, Lists.transform(some, sale -> SaleSnapshot.nameOf(sale.id())));
            for (int i = 0; i < some.size(); i++) {
                if (ranks.get(i) < some.get(i).version()) {
                    sales.find(lane, some.get(i).id()).ifPresent(this::publish);
                }
            }
        }
        feed.markComplete(lane, closed);
    }

    private void publish(Sale sale) {
        feed.publish(sale.snapshot());
        if (!sale.closed()) {
            activeSales.markActive(sale.ref());
        }
    }
}
