package dev.seckill.ordering.payment;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.RandomText;
import dev.seckill.common.time.Now;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.order.Transitions;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Records each payment once: on a paid order, as a refund due, or as unmatched. */
@Component
class RecordPayment {
    private final Shards shards;
    private final Transitions transitions;

    RecordPayment(Shards shards, Transitions transitions) {
        this.shards = shards;
        this.transitions = transitions;
    }

    Receipt record(Lane lane, Payment payment) {
        DatabaseId named = DatabaseId.of(lane, payment.order());
        // Money for an order in a database that does not exist is still money: the first database keeps it.
        return shards.write(
                shards.has(named) ? named : new DatabaseId(lane, 0), tx -> record(tx, payment, Now.instant()));
    }

    private Receipt record(Transaction tx, Payment payment, Instant now) {
        int table = payment.order().shard().table();
        String saleId = payment.order().saleId();
        // The order's lock puts this payment, a cancellation and the expiry in a line.
        Optional<Order> order =
                tx.rows(OrderRows.class).lock(table, payment.order().value());
        PaymentRows rows = tx.rows(PaymentRows.class);

        Optional<PaymentOutcome> earlier = rows.outcomeOf(payment);
        if (earlier.isPresent()) {
            return new Receipt(
                    PaymentOutcome.DUPLICATE,
                    earlier.get(),
                    rows.refundOf(payment).orElse(null));
        }
        if (order.isEmpty()) {
            rows.add(payment, saleId, PaymentOutcome.UNMATCHED, now);
            return new Receipt(PaymentOutcome.UNMATCHED, null, null);
        }
        Optional<String> reason = refundReason(order.get(), payment);
        if (reason.isPresent()) {
            String refundId = "r" + Long.toString(now.toEpochMilli(), 36) + RandomText.mixedCase(16);
            rows.add(payment, saleId, PaymentOutcome.REFUND_DUE, now);
            rows.addRefund(refundId, payment, saleId, reason.get(), now);
            return new Receipt(PaymentOutcome.REFUND_DUE, null, refundId);
        }
        rows.add(payment, saleId, PaymentOutcome.PAID, now);
        transitions.pay(tx, table, order.get(), payment.method(), now);
        return new Receipt(PaymentOutcome.PAID, null, null);
    }

    private static Optional<String> refundReason(Order order, Payment payment) {
        return switch (order.status()) {
            case QUEUED, PENDING_PAYMENT ->
                !order.currency().equals(payment.currency())
                        ? Optional.of("WRONG_CURRENCY")
                        : order.amount() != payment.amount() ? Optional.of("WRONG_AMOUNT") : Optional.empty();
            case PAID -> Optional.of("ALREADY_PAID");
            case CANCELLED, EXPIRED, REJECTED -> Optional.of("ORDER_" + order.status());
        };
    }
}
