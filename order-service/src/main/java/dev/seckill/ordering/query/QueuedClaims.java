package dev.seckill.ordering.query;

import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.redis.Hold;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.order.Order;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.data.domain.Range;
import org.springframework.data.redis.connection.Limit;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** This service's only use of Redis: showing a claim or an entry that is still on its way to the ledger. */
@Component
class QueuedClaims {
    private final StringRedisTemplate redis;

    QueuedClaims(StringRedisTemplate redis) {
        this.redis = redis;
    }

    /** The buyer's claim with this id. It may have been written since, so look in the ledger afterwards. */
    Optional<Order> find(SaleRef ref, SaleRow sale, String buyerId, OrderId id) {
        return held(ref, sale, buyerId, id.value(), 1)
                .filter(claim -> claim.id().equals(id.value()))
                .findFirst();
    }

    /** The buyer's newest claims as their holds show them, written or not. */
    List<Order> newest(SaleRef ref, SaleRow sale, String buyerId, int limit) {
        return held(ref, sale, buyerId, "", limit).toList();
    }

    /** In the form that {@link BucketKeys#entries} gives. */
    Optional<String> entryOf(SaleRef sale, String buyerId) {
        try {
            return Optional.ofNullable(redis.<String, String>opsForHash()
                    .get(BucketKeys.home(sale, buyerId).entries(), buyerId));
        } catch (DataAccessException e) {
            throw new StoreUnavailable("Redis", e);
        }
    }

    private Stream<Order> held(SaleRef ref, SaleRow sale, String buyerId, String orderIdPrefix, int limit) {
        BucketKeys home = BucketKeys.home(ref, buyerId);
        List<Claimant> claimants;
        List<String> stored;
        try {
            claimants = sale.onePerBuyer()
                    ? List.of(new Claimant(buyerId, ""))
                    : keyed(home, buyerId, orderIdPrefix, limit);
            stored = redis.<String, String>opsForHash()
                    .multiGet(
                            home.holds(),
                            Stream.concat(claimants.stream().map(Claimant::holdName), Stream.of(Hold.MARKER_FIELD))
                                    .toList());
        } catch (DataAccessException e) {
            throw new StoreUnavailable("Redis", e);
        }
        if (stored.getLast() == null && !sale.ended()) {
            throw Problem.unavailable("The sale is being rebuilt.").raise();
        }
        return IntStream.range(0, claimants.size())
                .filter(i -> stored.get(i) != null)
                .mapToObj(i -> asOrder(sale, claimants.get(i), stored.get(i)))
                .flatMap(Optional::stream);
    }

    private List<Claimant> keyed(BucketKeys home, String buyerId, String orderIdPrefix, int limit) {
        String first = buyerId + "\n" + orderIdPrefix;
        int keyAt = buyerId.length() + 1 + OrderId.LENGTH;
        // Order ids and keys are printable ASCII, so they all sort before DEL.
        return redis
                .opsForZSet()
                .reverseRangeByLex(
                        home.keyedClaims(),
                        Range.closed(first, first + "\u007f"),
                        Limit.limit().count(limit))
                .stream()
                .map(member -> new Claimant(buyerId, member.substring(keyAt)))
                .distinct()
                .toList();
    }

    private static Optional<Order> asOrder(SaleRow sale, Claimant claimant, String stored) {
        Hold hold = Hold.parse(stored);
        return Hold.Details.parse(stored)
                .map(details -> Order.queued(
                        hold.orderId(),
                        sale.id(),
                        claimant,
                        hold.quantity(),
                        details.price(),
                        sale.currency(),
                        details.reference()));
    }
}
