package dev.seckill.ordering.payment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.order.OrderTransitions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Decides the payments of a batch one after another, against their locked orders. */
final class PaymentDecisions {

    private final RefundLedger refunds;
    private final Map<String, Order> orders;
    private final Instant now;
    private final Map<Key, PaymentOutcome> seen = new HashMap<>();
    private final List<RecordedPayment> added = new ArrayList<>();
    private final Map<String, Payment> paying = new HashMap<>();

    private record Key(String orderId, String paymentId) {}

    PaymentDecisions(
            RefundLedger refunds, Map<String, Order> lockedOrders, List<RecordedPayment> earlierPayments, Instant now) {
        this.refunds = refunds;
        this.orders = lockedOrders;
        this.now = now;
        earlierPayments.forEach(
                earlier -> seen.put(new Key(earlier.orderId(), earlier.paymentId()), earlier.outcome()));
    }

    Receipt decide(Payment payment) {
        String orderId = payment.order().value();
        PaymentOutcome earlier = seen.get(new Key(orderId, payment.paymentId()));
        if (earlier != null) {
            Optional<Refund> refund = refunds.ofWholePayment(orderId, payment.paymentId());
            return new Receipt(
                    PaymentOutcome.DUPLICATE,
                    earlier,
                    refund.map(Refund::refundId).orElse(null));
        }
        Order order = orders.get(orderId);
        if (order == null) {
            add(payment, PaymentOutcome.UNMATCHED);
            return new Receipt(PaymentOutcome.UNMATCHED, null, null);
        }
        Optional<String> reason =
                refundReason(paying.containsKey(orderId) ? OrderStatus.PAID : order.status(), order, payment);
        if (reason.isPresent()) {
            Refund refund = refunds.openWhole(add(payment, PaymentOutcome.REFUND_DUE), reason.get(), now);
            return new Receipt(PaymentOutcome.REFUND_DUE, null, refund.refundId());
        }
        add(payment, PaymentOutcome.PAID);
        paying.put(orderId, payment);
        return new Receipt(PaymentOutcome.PAID, null, null);
    }

    List<RecordedPayment> newPayments() {
        return added;
    }

    /** Returns the orders that are now paid, by the method of payment, if the notice named one. */
    Map<Optional<String>, List<Order>> paidOrders() {
        return paying.values().stream()
                .collect(groupingBy(
                        payment -> Optional.ofNullable(payment.method()),
                        Collectors.mapping(
                                payment -> requireNonNull(
                                        orders.get(payment.order().value())),
                                Collectors.toList())));
    }

    @CanIgnoreReturnValue
    private RecordedPayment add(Payment payment, PaymentOutcome outcome) {
        var recorded = RecordedPayment.of(payment, outcome, now);
        seen.put(new Key(recorded.orderId(), recorded.paymentId()), outcome);
        added.add(recorded);
        return recorded;
    }

    private static Optional<String> refundReason(OrderStatus status, Order order, Payment payment) {
        return OrderTransitions.refundReasonOfPayment(status).or(() -> {
            if (!order.currency().equals(payment.currency())) {
                return Optional.of("WRONG_CURRENCY");
            }
            return order.amount() == payment.amount() ? Optional.empty() : Optional.of("WRONG_AMOUNT");
        });
    }
}
