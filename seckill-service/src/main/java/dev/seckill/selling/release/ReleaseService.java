package dev.seckill.selling.release;

import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.id.Lane;
import dev.seckill.common.message.OrderEvent;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.snapshot.SaleLocator;
import dev.seckill.selling.snapshot.StockLevelPublisher;
import dev.seckill.selling.stock.ActiveSaleTracker;
import dev.seckill.selling.stock.HoldRepository;
import java.util.List;
import org.springframework.stereotype.Service;

/** Puts the units of cancelled, expired and restocked orders back on sale. Every step is safe to repeat. */
@Service
class ReleaseService {
    private final RedisExecutor redis;
    private final SaleLocator saleLocator;
    private final HoldRepository holds;
    private final StockLevelPublisher levels;
    private final ActiveSaleTracker activeSales;

    ReleaseService(
            RedisExecutor redis,
            SaleLocator saleLocator,
            HoldRepository holds,
            StockLevelPublisher levels,
            ActiveSaleTracker activeSales) {
        this.redis = redis;
        this.saleLocator = saleLocator;
        this.holds = holds;
        this.levels = levels;
        this.activeSales = activeSales;
    }

    void release(Lane lane, List<OrderEvent> events) {
        events.stream()
                .filter(OrderEvent::unitsFreed)
                .collect(groupingBy(OrderEvent::saleId))
                .forEach((saleId, freed) -> saleLocator.find(lane, saleId).ifPresent(sale -> {
                    redis.forEach(freed, order -> holds.release(sale, order.claimant(), order.orderId()));
                    // This comes before the offset is committed, so that a crash cannot leave the gateways saying "sold
                    // out".
                    levels.publish(sale);
                    activeSales.markActive(sale);
                }));
    }
}
