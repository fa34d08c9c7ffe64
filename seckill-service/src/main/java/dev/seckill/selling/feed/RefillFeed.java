package dev.seckill.selling.feed;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleVersion;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.stock.Stirrings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Puts every sale back in the feed after Redis has lost some. Until then a gateway cannot say that an id is unknown. */
@Component
class RefillFeed {
    private static final int SALES_PER_READ = 1000;

    private final Sales sales;
    private final Feed feed;
    private final Stirrings stirrings;

    RefillFeed(Sales sales, Feed feed, Stirrings stirrings, Loops loops) {
        this.sales = sales;
        this.feed = feed;
        this.stirrings = stirrings;
        loops.inEachLane(Duration.ofSeconds(1), "feed-refill", this::refill);
    }

    private void refill(Lane lane) {
        long closed = sales.countClosed(lane);
        if (feed.wholeAt(lane).equals(Optional.of(closed))) {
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
        feed.markWhole(lane, closed);
    }

    private void publish(Sale sale) {
        feed.publish(sale.snapshot());
        if (!sale.closed()) {
            stirrings.stir(sale.ref());
        }
    }
}
