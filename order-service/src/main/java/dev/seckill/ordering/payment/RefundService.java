package dev.seckill.ordering.payment;

import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.order.OrderTransitions;
import dev.seckill.ordering.payment.provider.PaymentProviders;
import dev.seckill.ordering.payment.provider.RefundRequest;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Opens the refunds that buyers and operators ask for. */
@Service
public class RefundService {

    private final OrderDatabases databases;
    private final OrderChangeService change;
    private final OrderStatusService statuses;
    private final RefundLedger ledger;
    private final PaymentProviders providers;
    private final AuditMapper auditMapper;
    private final Clock clock;
    private final PaymentMapper paymentMapper;
    private final RefundMapper refundMapper;

    RefundService(
            OrderDatabases databases,
            OrderChangeService change,
            OrderStatusService statuses,
            RefundLedger ledger,
            PaymentProviders providers,
            AuditMapper auditMapper,
            Clock clock,
            PaymentMapper paymentMapper,
            RefundMapper refundMapper) {
        this.databases = databases;
        this.change = change;
        this.statuses = statuses;
        this.ledger = ledger;
        this.providers = providers;
        this.auditMapper = auditMapper;
        this.clock = clock;
        this.paymentMapper = paymentMapper;
        this.refundMapper = refundMapper;
    }

    /**
     * Refunds a part of an order, or all that is left of it. Once all is refunded, vouchers go back on sale by default, and goods,
     * which may have been shipped, do not.
     */
    public Order ofOrder(
            Caller caller, OrderId id, String reason, @Nullable Boolean restock, @Nullable RefundPart part) {
        Map<String, @Nullable Object> details = new LinkedHashMap<>(Map.of("reason", reason));
        details.put("restock", restock);
        if (part != null) {
            details.put("amount", part.amount());
            details.put("quantity", part.quantity());
        }
        return change.apply(caller, id, "order.refund", details, (order, now) -> {
            SaleRow sale = statuses.saleOf(order);
            if (caller.kind() == Caller.Kind.BUYER && !sale.buyerRefunds()) {
                throw Problem.of(ErrorCode.FORBIDDEN, "In this sale only the shop can refund an order.")
                        .toException();
            }
            if (part != null && isRepeat(order, part)) {
                return false;
            }
            boolean begins = OrderTransitions.beginsRefund(order.status());
            if (!begins && part != null) {
                throw Problem.of(ErrorCode.WRONG_STATE, "Nothing of the order is left to refund.")
                        .toException();
            }
            if (begins && !begin(sale, order, reason, part, now)) {
                if (restock != null && restock) {
                    throw Problem.invalid("restock", "is only possible once all of the order is refunded")
                            .toException();
                }
                return true;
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
            return ledger.of(payment).stream().findFirst().orElseGet(() -> {
                auditMapper.insert(AuditLog.of(
                        operator,
                        "payment.refund",
                        order.value(),
                        Map.of("paymentId", paymentId, "reason", reason),
                        clock.instant()));
                return ledger.openWhole(payment, reason, clock.instant());
            });
        });
    }

    /** Has a refund that failed at its provider tried again now. */
    Refund retry(Caller operator, String refundId) {
        Refund refund = Optional.of(refundId)
                .filter(RefundRequest::isOwnKey)
                .flatMap(id -> databases.search(Workload.OPERATORS, operator.lane(), () -> refundMapper.find(id)))
                .orElseThrow(() -> Problem.of(ErrorCode.NOT_FOUND, "No refund has this id.")
                        .toException());
        if (refund.provider() == null) {
            throw Problem.of(
                            ErrorCode.WRONG_STATE,
                            "The payment came through the webhook, so the shop's back end must refund it.")
                    .toException();
        }
        return databases.write(
                Workload.OPERATORS,
                databases.databaseForPayments(operator.lane(), new OrderId(refund.orderId())),
                () -> {
                    if (refundMapper.callAgain(refundId, clock.instant()) == 1) {
                        auditMapper.insert(AuditLog.of(
                                operator,
                                "refund.retry",
                                refund.orderId(),
                                Map.of("refundId", refundId),
                                clock.instant()));
                    }
                    return refundMapper.find(refundId).orElseThrow();
                });
    }

    private boolean isRepeat(Order order, RefundPart part) {
        Optional<Refund> earlier = Refund.withKey(refundMapper.ofOrders(List.of(order.id())), part.requestKey());
        if (earlier.isPresent() && !part.isSameAs(earlier.get())) {
            throw IdempotencyKey.reused();
        }
        return earlier.isPresent();
    }

    /** Returns whether nothing of the order is left to refund afterwards. */
    private boolean begin(SaleRow sale, Order order, String reason, @Nullable RefundPart part, Instant now) {
        OrderTransitions.requireUndisputed(order, "refunded");
        Optional<RecordedPayment> payment = order.amount() == 0
                ? Optional.empty()
                : Optional.of(paymentMapper.findPurchasePayment(order.id()).orElseThrow());
        List<Refund> earlier = payment.map(ledger::of).orElse(List.of());
        long step = payment.flatMap(paid -> providers.find(databases.current().lane(), paid.provider()))
                .map(provider -> provider.amountStep(order.currency()))
                .orElse(1L);
        long amount = part == null ? order.amount() - Refund.total(earlier) : part.amountOf(order, earlier, step);
        if (payment.isEmpty()) {
            statuses.beginRefund(sale, order, null, now);
            statuses.endRefund(order, now);
            return true;
        }
        ledger.open(
                payment.get(),
                amount,
                part == null ? null : part.quantity(),
                part == null ? Refund.WHOLE : part.requestKey(),
                reason,
                now);
        return ledger.updateOrder(payment.get(), now);
    }
}
