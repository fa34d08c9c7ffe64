package dev.seckill.selling.release;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.CampaignOrder;
import dev.seckill.common.message.OrderEvent;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.snapshot.SaleLocator;
import dev.seckill.selling.snapshot.SnapshotFeed;
import dev.seckill.selling.snapshot.StockLevelPublisher;
import dev.seckill.selling.stock.ActiveSaleTracker;
import dev.seckill.selling.stock.AllowanceRepository;
import dev.seckill.selling.stock.HoldRepository;
import java.util.List;
import org.springframework.stereotype.Service;

/** Puts the units of cancelled, expired and restocked orders back on sale. Every step is safe to repeat. */
@Service
class ReleaseService {
    private final RedisExecutor redis;
    private final SaleLocator saleLocator;
    private final HoldRepository holds;
    private final AllowanceRepository allowances;
    private final StockLevelPublisher levels;
    private final SnapshotFeed feed;
    private final ActiveSaleTracker activeSales;

    ReleaseService(
            RedisExecutor redis,
            SaleLocator saleLocator,
            HoldRepository holds,
            AllowanceRepository allowances,
            StockLevelPublisher levels,
            SnapshotFeed feed,
            ActiveSaleTracker activeSales) {
        this.redis = redis;
        this.saleLocator = saleLocator;
        this.holds = holds;
        this.allowances = allowances;
        this.levels = levels;
        this.feed = feed;
        this.activeSales = activeSales;
    }

    void release(Lane lane, List<OrderEvent> events) {
        events.stream()
                .filter(OrderEvent::unitsFreed)
                .collect(groupingBy(OrderEvent::saleId))
                .forEach((saleId, freed) -> saleLocator.find(lane, saleId).ifPresent(sale -> {
                    // The allowance comes back first, so that a buyer who sees the unit on sale again is not refused
                    // for it.
                    sale.campaign().ifPresent(campaign -> giveAllowanceBack(campaign, freed));
                    redis.forEach(freed, order -> holds.release(sale, order.claimant(), order.orderId()));
                    // This comes before the offset is committed, so that a crash cannot leave the gateways saying "sold
                    // out".
                    levels.publish(sale);
                    activeSales.markActive(sale);
                }));
    }

    /** An order counts against its campaign's limits even after its sale has closed, so this does not depend on the sale's buckets. */
    private void giveAllowanceBack(CampaignRef campaign, List<OrderEvent> freed) {
        allowances.remove(Lists.transform(
                freed,
                order -> AllowanceRepository.Member.of(
                        campaign,
                        new CampaignOrder(order.buyerId(), order.productId(), order.orderId(), order.quantity()))));
        feed.publishAllowanceFreed(campaign);
    }
}
