package dev.seckill.ordering.query.index;

import com.carrotsearch.hppc.LongHashSet;
import com.google.common.collect.Lists;
import dev.seckill.common.ledger.LedgerHold;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import java.util.List;

/** An index of the buyers who have ever had an order in a sale, including a rejected one. */
public final class BuyerIndex extends SaleIndex {
    private final LongHashSet buyers = new LongHashSet();
    private final OrderMapper orderMapper;
    private final SaleMapper saleMapper;
    private volatile long position;
    private volatile boolean hasRejected;
    private String lastRejected = "";

    BuyerIndex(SaleRow sale, OrderMapper orderMapper, SaleMapper saleMapper) {
        super(sale);
        this.orderMapper = orderMapper;
        this.saleMapper = saleMapper;
    }

    public synchronized boolean contains(String buyerId) {
        return buyers.contains(keyOf(buyerId));
    }

    @Override
    boolean covers(SaleRow sale) {
        return hasRejected && position >= sale.lastPosition();
    }

    @Override
    void loadMore(SaleRow sale) {
        // Rejected orders are read only once, because a claim that is rejected later keeps its hold in Redis until the
        // next epoch.
        if (!hasRejected) {
            List<Order> rejected =
                    orderMapper.rejectedOfSale(sale.shardTable(), sale.id(), lastRejected, ROWS_PER_PAGE);
            add(Lists.transform(rejected, Order::buyerId));
            lastRejected =
                    rejected.isEmpty() ? lastRejected : rejected.getLast().id();
            hasRejected = rejected.size() < ROWS_PER_PAGE;
        }
        List<LedgerHold> page = saleMapper.holders(sale.shardTable(), sale.id(), position, ROWS_PER_PAGE);
        add(Lists.transform(page, LedgerHold::buyerId));
        position = page.isEmpty()
                ? Math.max(position, sale.lastPosition())
                : page.getLast().position();
    }

    @Override
    synchronized int size() {
        return buyers.size();
    }

    private synchronized void add(List<String> buyerIds) {
        buyerIds.forEach(buyerId -> buyers.add(keyOf(buyerId)));
    }
}
