package dev.seckill.ordering.privacy;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.Pseudonyms;
import dev.seckill.common.json.Json;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderDetails;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.payment.attempt.AttemptMapper;
import dev.seckill.ordering.payment.provider.PaymentRequest;
import dev.seckill.ordering.payment.provider.StartedPayment;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.BatchWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Removes the buyer from orders and entries in the current transaction. It changes no amount, quantity or status that the books count. */
@Component
public class OrderEraser {

    private final BatchWriter batchWriter;
    private final PrivacyMapper privacyMapper;
    private final AttemptMapper attemptMapper;
    private final RefundMapper refundMapper;
    private final AuditMapper auditMapper;

    OrderEraser(
            BatchWriter batchWriter,
            PrivacyMapper privacyMapper,
            AttemptMapper attemptMapper,
            RefundMapper refundMapper,
            AuditMapper auditMapper) {
        this.batchWriter = batchWriter;
        this.privacyMapper = privacyMapper;
        this.attemptMapper = attemptMapper;
        this.refundMapper = refundMapper;
        this.auditMapper = auditMapper;
    }

    /** The caller must have locked the orders. This locks their sale. */
    public void erase(SaleRow sale, List<Order> locked) {
        List<Order> orders = locked.stream()
                .filter(order -> !Pseudonyms.isErased(order.buyerId(), order.id()))
                .toList();
        if (orders.isEmpty()) {
            return;
        }
        privacyMapper.countErasure(sale.id());
        batchWriter.write(
                "UPDATE orders_%d SET buyer_id = ?, claim_key = ?, reference = NULL, cancel_reason = ?, details = ? WHERE id = ?"
                        .formatted(sale.shardTable()),
                orders,
                order -> {
                    Claimant nobody =
                            Pseudonyms.of(new Claimant(order.buyerId(), order.claimKey()), order.id(), sale.buckets());
                    OrderDetails details = order.details().withoutPersonalData();
                    return new @Nullable Object[] {
                        nobody.buyerId(),
                        nobody.key(),
                        PersonalFields.erasedReason(order.cancelReason()),
                        details.equals(OrderDetails.NONE) ? null : Json.write(details),
                        order.id()
                    };
                });
        if (sale.campaignId() != null) {
            batchWriter.write(
                    "UPDATE campaign_orders SET buyer_id = ? WHERE campaign_id = ? AND buyer_id = ? AND order_id = ?",
                    orders,
                    order -> new Object[] {
                        Pseudonyms.of(order.buyerId(), order.id(), sale.buckets()),
                        sale.campaignId(),
                        order.buyerId(),
                        order.id()
                    });
        }
        eraseBeside(Lists.transform(orders, Order::id));
    }

    /**
     * An entry keeps its lot, so that a draw can still be verified, and stops waiting if the line still moves. One in a draw that has yet
     * to be made is deleted, because the buyer's next entry would get the same lot.
     */
    public void eraseEntries(SaleRow sale, List<Entry> all) {
        Map<Boolean, List<Entry>> byDeletion = all.stream()
                .filter(entry -> !Pseudonyms.isErased(entry.buyerId(), entry.orderId()))
                .collect(Collectors.partitioningBy(entry -> entry.wasInDraw() && sale.drawsAt() != null));
        if (byDeletion.values().stream().allMatch(List::isEmpty)) {
            return;
        }
        privacyMapper.countErasure(sale.id());
        batchWriter.write(
                "DELETE FROM entries WHERE sale_id = ? AND ticket = UNHEX(?)",
                requireNonNull(byDeletion.get(true)),
                entry -> new Object[] {sale.id(), entry.ticket()});
        batchWriter.write(
                "UPDATE entries SET buyer_id = ?, reference = NULL, status = ? WHERE sale_id = ? AND ticket = UNHEX(?)",
                requireNonNull(byDeletion.get(false)),
                entry -> new Object[] {
                    Pseudonyms.of(entry.buyerId(), entry.orderId(), sale.buckets()),
                    (entry.status() == Entry.Status.WAITING && !sale.ended() ? Entry.Status.LEFT : entry.status())
                            .name(),
                    sale.id(),
                    entry.ticket()
                });
    }

    /** An attempt keeps the provider's own reference, with which it may still have to be closed. */
    private void eraseBeside(List<String> orderIds) {
        batchWriter.write(
                "UPDATE payment_attempts SET options = ?, started = ? WHERE id = ?",
                attemptMapper.ofOrders(orderIds),
                attempt -> {
                    StartedPayment started = attempt.started();
                    return new @Nullable Object[] {
                        Json.write(new PaymentRequest.Options(attempt.options().subject(), null, null, "")),
                        started == null ? null : Json.write(new StartedPayment(started.reference(), null, null, null)),
                        attempt.id()
                    };
                });
        batchWriter.write("UPDATE refunds SET reason = ? WHERE id = ?", refundMapper.ofOrders(orderIds), refund ->
                new @Nullable Object[] {PersonalFields.erasedReason(refund.reason()), refund.refundId()});
        batchWriter.write("UPDATE audit_log SET details = ? WHERE id = ?", auditMapper.ofTargets(orderIds), entry ->
                new Object[] {PersonalFields.erasedFromAuditEntry(entry.details()), entry.id()});
    }
}
