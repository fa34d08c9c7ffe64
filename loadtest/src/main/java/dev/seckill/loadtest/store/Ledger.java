package dev.seckill.loadtest.store;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one sale has in its order database, at one instant.
 *
 * @param orders the orders by their ids
 */
public record Ledger(Counters counters, Map<String, Order> orders, List<Receipt> receipts) {

    public record Counters(int stock, int allocated, long lastPosition, long epoch) {}

    /** A rejected claim has position 0. */
    public record Order(
            String id,
            String buyerId,
            String claimKey,
            int quantity,
            long amount,
            String status,
            long position,
            Instant createdAt,
            @Nullable Instant freedAt) {

        public boolean isLive() {
            return freedAt == null
                    && !Set.of("CANCELLED", "EXPIRED", "REJECTED").contains(status);
        }

        public boolean isRejected() {
            return status.equals("REJECTED");
        }

        public boolean awaitsPayment() {
            return status.equals("PENDING_PAYMENT");
        }

        public boolean isSold() {
            return isLive() && !awaitsPayment();
        }
    }

    /** A recorded payment, with the total of its refund records if it has any. */
    public record Receipt(
            String orderId,
            String paymentId,
            long amount,
            String outcome,
            @Nullable Long refund) {}

    public Optional<Order> order(String id) {
        return Optional.ofNullable(orders.get(id));
    }

    public Stream<Order> ordersThat(Predicate<Order> condition) {
        return orders.values().stream().filter(condition);
    }

    public int units(Predicate<Order> condition) {
        return ordersThat(condition).mapToInt(Order::quantity).sum();
    }
}
