package dev.seckill.ordering.payment;

import dev.seckill.common.id.Lane;
import dev.seckill.common.metrics.Metrics;
import dev.seckill.common.time.Now;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.order.Transitions;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import io.prometheus.metrics.core.metrics.Counter;
import java.time.Instant;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Records each payment once: on a paid order, as a refund due, or as unmatched. */
@Component
class RecordPayment {
    private static final Logger log = LoggerFactory.getLogger(RecordPayment.class);

    private final Shards shards;
    private final Transitions transitions;
    private final Refunds refunds;
    private final Counter notices;

    RecordPayment(Shards shards, Transitions transitions, Refunds refunds, Metrics metrics) {
        this.shards = shards;
        this.transitions = transitions;
        this.refunds = refunds;
        this.notices = metrics.counter(
                "seckill_payments_total", "Payment notices, by what became of them.", "lane", "outcome");
    }

    Receipt record(Lane lane, Payment payment) {
        Receipt receipt =
                shards.write(shards.forMoneyOf(lane, payment.order()), tx -> record(tx, payment, Now.instant()));
        notices.labelValues(lane.label(), receipt.outcome().name()).inc();
        if (receipt.outcome() != PaymentOutcome.PAID) {
            log.atInfo()
                    .addKeyValue("orderId", payment.order().value())
                    .addKeyValue("lane", lane.label())
                    .log("A payment for order {} is {}", payment.order(), receipt.outcome());
        }
        return receipt;
    }

    private Receipt record(Transaction tx, Payment payment, Instant now) {
        String orderId = payment.order().value();
        // The order's lock puts this payment, a cancellation and the expiry in a line.
        Optional<Order> order =
                tx.rows(OrderRows.class).lock(payment.order().shard().table(), orderId);
        PaymentRows rows = tx.rows(PaymentRows.class);
        Optional<RecordedPayment> earlier = rows.find(orderId, payment.paymentId());
        if (earlier.isPresent()) {
            Optional<Refund> refund = tx.rows(RefundRows.class).ofPayment(orderId, payment.paymentId());
            return new Receipt(
                    PaymentOutcome.DUPLICATE,
                    earlier.get().outcome(),
                    refund.map(Refund::refundId).orElse(null));
        }
        if (order.isEmpty()) {
            rows.add(RecordedPayment.of(payment, PaymentOutcome.UNMATCHED, now));
            return new Receipt(PaymentOutcome.UNMATCHED, null, null);
        }
        Optional<String> reason = refundReason(order.get(), payment);
        if (reason.isPresent()) {
            var unwanted = RecordedPayment.of(payment, PaymentOutcome.REFUND_DUE, now);
            rows.add(unwanted);
            return new Receipt(
                    PaymentOutcome.REFUND_DUE,
                    null,
                    refunds.open(tx, unwanted, reason.get(), now).refundId());
        }
        rows.add(RecordedPayment.of(payment, PaymentOutcome.PAID, now));
        transitions.pay(tx, order.get(), payment.method(), now);
        return new Receipt(PaymentOutcome.PAID, null, null);
    }

    private static Optional<String> refundReason(Order order, Payment payment) {
        return switch (order.status()) {
            case QUEUED, PENDING_PAYMENT ->
                !order.currency().equals(payment.currency())
                        ? Optional.of("WRONG_CURRENCY")
                        : order.amount() != payment.amount() ? Optional.of("WRONG_AMOUNT") : Optional.empty();
            case PAID, REDEEMED -> Optional.of("ALREADY_PAID");
            case REFUNDING, REFUNDED, CANCELLED, EXPIRED, REJECTED -> Optional.of("ORDER_" + order.status());
        };
    }
}
