package dev.seckill.ordering.payment;

import dev.seckill.common.audit.AuditEntry;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.TimedIds;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.RefundDue;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.time.Now;
import dev.seckill.ordering.audit.AuditRows;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.order.ChangeOrder;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.order.Transitions;
import dev.seckill.ordering.outbox.EventOutbox;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Opens and settles refund records. A payment has at most one, and it is for all of the payment. */
@Component
public class Refunds {
    private final Shards shards;
    private final ChangeOrder change;
    private final Transitions transitions;
    private final EventOutbox outbox;

    Refunds(Shards shards, ChangeOrder change, Transitions transitions, EventOutbox outbox) {
        this.shards = shards;
        this.change = change;
        this.transitions = transitions;
        this.outbox = outbox;
    }

    /** Unless the caller says otherwise, vouchers go back on sale and goods, which may have been shipped, do not. */
    public Order ofOrder(Caller caller, OrderId id, String reason, @Nullable Boolean restock) {
        Map<String, @Nullable Object> details = new LinkedHashMap<>(Map.of("reason", reason));
        details.put("restock", restock);
        return change.by(caller, id, "order.refund", details, (tx, order, now) -> {
            SaleRow sale = Transitions.saleOf(tx, order);
            if (caller.kind() == Caller.Kind.BUYER && !sale.buyerRefunds()) {
                throw Problem.of(Code.FORBIDDEN, "In this sale only the shop can refund an order.")
                        .raise();
            }
            boolean begins = switch (order.status()) {
                case PAID -> true;
                case REFUNDING, REFUNDED -> false;
                case QUEUED, PENDING_PAYMENT, REDEEMED, CANCELLED, EXPIRED, REJECTED ->
                    throw order.cannotBe("refunded");
            };
            if (begins) {
                begin(tx, sale, order, reason, now);
            }
            // A later call may still restock, when the goods have come back.
            boolean restocks = order.holdsUnits() && (restock == null ? begins && sale.voucher() : restock);
            if (restocks) {
                transitions.restock(tx, sale, order, now);
            }
            return begins || restocks;
        });
    }

    Refund ofUnmatched(Caller operator, OrderId order, String paymentId, String reason) {
        return shards.write(shards.forMoneyOf(operator.lane(), order), tx -> {
            RecordedPayment payment = tx.rows(PaymentRows.class)
                    .find(order.value(), paymentId)
                    .filter(found -> found.outcome() == PaymentOutcome.UNMATCHED)
                    .orElseThrow(
                            () -> Problem.of(Code.NOT_FOUND, "No unmatched payment has this orderId and paymentId.")
                                    .raise());
            return tx.rows(RefundRows.class).ofPayment(order.value(), paymentId).orElseGet(() -> {
                tx.rows(AuditRows.class)
                        .add(AuditEntry.of(
                                operator,
                                "payment.refund",
                                order.value(),
                                Map.of("paymentId", paymentId, "reason", reason)));
                return open(tx, payment, reason, Now.instant());
            });
        });
    }

    Refund open(Transaction tx, RecordedPayment payment, String reason, Instant now) {
        var refund = new Refund(
                TimedIds.REFUND.next(now),
                payment.orderId(),
                payment.saleId(),
                payment.paymentId(),
                payment.amount(),
                payment.currency(),
                reason,
                Refund.Status.DUE,
                now,
                null);
        tx.rows(RefundRows.class).add(refund);
        outbox.add(
                tx,
                List.of(new RefundDue(
                        Event.VERSION,
                        refund.refundId() + "-due",
                        RefundDue.TYPE,
                        now,
                        refund.refundId(),
                        refund.orderId(),
                        refund.saleId(),
                        refund.paymentId(),
                        refund.amount(),
                        refund.currency(),
                        reason)));
        return refund;
    }

    Optional<Refund> settle(Lane lane, OrderId id, String refundId, Refund.Status status) {
        return shards.write(shards.forMoneyOf(lane, id), tx -> {
            Instant now = Now.instant();
            Optional<Order> order = tx.rows(OrderRows.class).lock(id.shard().table(), id.value());
            RefundRows rows = tx.rows(RefundRows.class);
            if (rows.settle(id.value(), refundId, status, now) == 1 && status == Refund.Status.SUCCEEDED) {
                // The refund of a second or a late payment leaves the order as it is.
                order.filter(own -> refundId.equals(own.refundId()))
                        .ifPresent(own -> transitions.endRefund(tx, own, now));
            }
            return rows.find(id.value(), refundId);
        });
    }

    private void begin(Transaction tx, SaleRow sale, Order order, String reason, Instant now) {
        if (order.amount() == 0) {
            transitions.beginRefund(tx, sale, order, null, now);
            transitions.endRefund(tx, order, now);
        } else {
            RecordedPayment payment =
                    tx.rows(PaymentRows.class).thatBought(order.id()).orElseThrow();
            transitions.beginRefund(
                    tx, sale, order, open(tx, payment, reason, now).refundId(), now);
        }
    }
}
