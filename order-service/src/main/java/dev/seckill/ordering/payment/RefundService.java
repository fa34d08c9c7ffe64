package dev.seckill.ordering.payment;

import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.TimedIds;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.RefundDue;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.event.EventOutbox;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.order.OrderTransitions;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.OrderTableRouter;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Opens and settles refund records. A payment has at most one, and it is for all of the payment. */
@Service
public class RefundService {
    private final OrderDatabases databases;
    private final OrderChangeService change;
    private final OrderStatusService statuses;
    private final EventOutbox outbox;
    private final AuditMapper auditMapper;
    private final Clock clock;
    private final OrderMapper orderMapper;
    private final PaymentMapper paymentMapper;
    private final RefundMapper refundMapper;

    RefundService(
            OrderDatabases databases,
            OrderChangeService change,
            OrderStatusService statuses,
            EventOutbox outbox,
            AuditMapper auditMapper,
            Clock clock,
            OrderMapper orderMapper,
            PaymentMapper paymentMapper,
            RefundMapper refundMapper) {
        this.databases = databases;
        this.change = change;
        this.statuses = statuses;
        this.outbox = outbox;
        this.auditMapper = auditMapper;
        this.clock = clock;
        this.orderMapper = orderMapper;
        this.paymentMapper = paymentMapper;
        this.refundMapper = refundMapper;
    }

    /** Refunds an order. By default vouchers go back on sale, and goods, which may have been shipped, do not. */
    public Order ofOrder(Caller caller, OrderId id, String reason, @Nullable Boolean restock) {
        Map<String, @Nullable Object> details = new LinkedHashMap<>(Map.of("reason", reason));
        details.put("restock", restock);
        return change.apply(caller, id, "order.refund", details, (order, now) -> {
            SaleRow sale = statuses.saleOf(order);
            if (caller.kind() == Caller.Kind.BUYER && !sale.buyerRefunds()) {
                throw Problem.of(ErrorCode.FORBIDDEN, "In this sale only the shop can refund an order.")
                        .toException();
            }
            boolean begins = OrderTransitions.beginsRefund(order.status());
            if (begins) {
                begin(sale, order, reason, now);
            }
            // A later call may still restock, when the goods have come back.
            boolean restocks = order.holdsUnits() && (restock == null ? begins && sale.voucher() : restock);
            if (restocks) {
                statuses.restock(sale, order, now);
            }
            return begins || restocks;
        });
    }

    Refund ofUnmatched(Caller operator, OrderId order, String paymentId, String reason) {
        return databases.write(Workload.OPERATORS, databases.databaseForPayments(operator.lane(), order), () -> {
            RecordedPayment payment = paymentMapper
                    .lock(order.value(), paymentId)
                    .filter(found -> found.outcome() == PaymentOutcome.UNMATCHED)
                    .orElseThrow(() -> Problem.of(
                                    ErrorCode.NOT_FOUND, "No unmatched payment has this orderId and paymentId.")
                            .toException());
            return refundMapper.ofPayment(order.value(), paymentId).orElseGet(() -> {
                auditMapper.insert(AuditLog.of(
                        operator,
                        "payment.refund",
                        order.value(),
                        Map.of("paymentId", paymentId, "reason", reason),
                        clock.instant()));
                return open(payment, reason, clock.instant());
            });
        });
    }

    Refund open(RecordedPayment payment, String reason, Instant now) {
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
        refundMapper.insert(refund);
        outbox.add(List.of(new RefundDue(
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

    Optional<Refund> ofPayment(String orderId, String paymentId) {
        return refundMapper.ofPayment(orderId, paymentId);
    }

    Optional<Refund> settle(Lane lane, OrderId id, String refundId, Refund.Status status) {
        return databases.write(
                Workload.PAYMENTS,
                databases.databaseForPayments(lane, id),
                () -> OrderTableRouter.forOrder(id, () -> {
                    Instant now = clock.instant();
                    Optional<Order> order = orderMapper.lock(id.value());
                    if (refundMapper.settle(id.value(), refundId, status, now) == 1
                            && status == Refund.Status.SUCCEEDED) {
                        // The refund of a second or a late payment leaves the order as it is.
                        order.filter(own -> refundId.equals(own.refundId()))
                                .ifPresent(own -> statuses.endRefund(own, now));
                    }
                    return refundMapper.find(id.value(), refundId);
                }));
    }

    private void begin(SaleRow sale, Order order, String reason, Instant now) {
        if (order.amount() == 0) {
            statuses.beginRefund(sale, order, null, now);
            statuses.endRefund(order, now);
        } else {
            RecordedPayment payment =
                    paymentMapper.findPurchasePayment(order.id()).orElseThrow();
            statuses.beginRefund(sale, order, open(payment, reason, now).refundId(), now);
        }
    }
}
