package dev.seckill.ordering.query;

import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.Hold;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** This service's only use of Redis: showing a claim that is still on its way to the ledger. */
@Component
class QueuedClaims {
    private final StringRedisTemplate redis;

    QueuedClaims(StringRedisTemplate redis) {
        this.redis = redis;
    }

    /** The buyer's claim as their hold shows it. It may have been written since, so look in the ledger afterwards. */
    Optional<Order> of(SaleRef ref, SaleRow sale, String buyerId) {
        List<String> fields;
        try {
            fields = redis.<String, String>opsForHash()
                    .multiGet(BucketKeys.home(ref, buyerId).holds(), List.of(Hold.MARKER_FIELD, buyerId));
        } catch (DataAccessException e) {
            throw new StoreUnavailable("Redis", e);
        }
        if (fields.get(0) == null && !sale.ended()) {
            throw Problem.unavailable("The sale is being rebuilt.").raise();
        }
        String stored = fields.get(1);
        if (stored == null) {
            return Optional.empty();
        }
        Hold hold = Hold.parse(stored);
        return Hold.Details.parse(stored)
                .map(details -> new Order(
                        hold.orderId(),
                        sale.id(),
                        buyerId,
                        hold.quantity(),
                        details.price() * hold.quantity(),
                        sale.currency(),
                        OrderStatus.QUEUED,
                        null,
                        details.reference(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null));
    }
}
