package dev.seckill.ordering.payment;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.TimedIds;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.RefundDue;
import dev.seckill.ordering.event.EventOutbox;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.order.OrderStatusService;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Writes refund records, and keeps an order's status in step with them. The caller must hold the lock of the order or, if there is
 * no order, of the payment. That lock is what keeps racing refunds from exceeding their payment.
 */
@Component
class RefundLedger {

    private final OrderStatusService statuses;
    private final EventOutbox outbox;
    private final OrderMapper orderMapper;
    private final RefundMapper refundMapper;

    RefundLedger(OrderStatusService statuses, EventOutbox outbox, OrderMapper orderMapper, RefundMapper refundMapper) {
        this.statuses = statuses;
        this.outbox = outbox;
        this.orderMapper = orderMapper;
        this.refundMapper = refundMapper;
    }

    List<Refund> of(RecordedPayment payment) {
        return refundMapper.ofPayment(payment.orderId(), payment.paymentId());
    }

    Optional<Refund> ofWholePayment(String orderId, String paymentId) {
        return Refund.withKey(refundMapper.ofPayment(orderId, paymentId), Refund.WHOLE);
    }

    Refund openWhole(RecordedPayment payment, String reason, Instant now) {
        return open(payment, payment.amount(), null, Refund.WHOLE, reason, now);
    }

    /** Records money that is owed, and has it refunded by the payment's provider or else by the shop's back end. */
    @CanIgnoreReturnValue
    Refund open(
            RecordedPayment payment,
            long amount,
            @Nullable Integer quantity,
            String requestKey,
            String reason,
            Instant now) {
        Refund refund = newRefund(payment, amount, quantity, requestKey, reason, now);
        refundMapper.add(refund, payment.provider() == null ? null : now);
        outbox.add(List.of(new RefundDue(
                Event.VERSION,
                refund.refundId() + "-due",
                RefundDue.TYPE,
                now,
                refund.refundId(),
                refund.orderId(),
                refund.saleId(),
                refund.paymentId(),
                amount,
                refund.currency(),
                reason,
                quantity,
                payment.provider())));
        return refund;
    }

    /** Records a refund that is already under way, so nobody is asked to make it. */
    Refund addBegunAtProvider(RecordedPayment payment, long amount, String requestKey, Instant now) {
        Refund refund = newRefund(payment, amount, null, requestKey, "REFUNDED_AT_PROVIDER", now);
        refundMapper.add(refund, null);
        return refund;
    }

    /**
     * Moves the payment's order to the status that its refunds call for. A voucher that has been redeemed stays so.
     *
     * @return whether the order has just begun to be refunded
     */
    @CanIgnoreReturnValue
    boolean updateOrder(RecordedPayment payment, Instant now) {
        List<Refund> refunds = of(payment);
        if (payment.outcome() != PaymentOutcome.PAID || Refund.total(refunds) < payment.amount()) {
            return false;
        }
        Order order = orderMapper.selectById(payment.orderId());
        boolean begins = order.status() == OrderStatus.PAID;
        if (begins) {
            statuses.beginRefund(
                    statuses.saleOf(order), order, refunds.getLast().refundId(), now);
        }
        boolean allSucceeded = refunds.stream().allMatch(Refund::hasSucceeded);
        if (allSucceeded && (begins || order.status() == OrderStatus.REFUNDING)) {
            statuses.endRefund(order, now);
        } else if (!allSucceeded && order.status() == OrderStatus.REFUNDED) {
            statuses.reopenRefund(order, now);
        }
        return begins;
    }

    private static Refund newRefund(
            RecordedPayment payment,
            long amount,
            @Nullable Integer quantity,
            String requestKey,
            String reason,
            Instant now) {
        return new Refund(
                TimedIds.REFUND.next(now),
                payment.orderId(),
                payment.saleId(),
                payment.paymentId(),
                amount,
                payment.currency(),
                reason,
                Refund.Status.DUE,
                now,
                null,
                quantity,
                payment.provider(),
                null,
                null,
                requestKey,
                payment.outcome() == PaymentOutcome.PAID);
    }
}
