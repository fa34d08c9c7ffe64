package dev.seckill.ordering.privacy;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.seckill.common.ledger.BuyerInSale;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.PaymentMapper;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.payment.attempt.AttemptMapper;
import dev.seckill.ordering.payment.attempt.PaymentAttempt;
import dev.seckill.ordering.payment.provider.PaymentRequest;
import dev.seckill.ordering.query.OrderView;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.OrderDatabases;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.util.RawValue;

/** Reads what the ledger has about a buyer, from the current order database. */
@Component
class BuyerRecordReader {

    private final OrderDatabases databases;
    private final OpenBusiness openBusiness;
    private final PrivacyMapper privacyMapper;
    private final SaleMapper saleMapper;
    private final OrderMapper orderMapper;
    private final EntryMapper entryMapper;
    private final AttemptMapper attemptMapper;
    private final PaymentMapper paymentMapper;
    private final RefundMapper refundMapper;
    private final AuditMapper auditMapper;

    private record OwnEntry(
            String saleId,
            int quantity,
            @Nullable String reference,
            @Nullable Long maxPrice,
            Entry.Status status,
            Instant enteredAt) {}

    private record OwnAttempt(
            String attemptId,
            String orderId,
            String provider,
            String channel,
            PaymentAttempt.Status status,
            Instant createdAt,
            @JsonUnwrapped PaymentRequest.Options options) {}

    private record OwnAuditEntry(Instant at, String action, String orderId, RawValue details) {}

    BuyerRecordReader(
            OrderDatabases databases,
            OpenBusiness openBusiness,
            PrivacyMapper privacyMapper,
            SaleMapper saleMapper,
            OrderMapper orderMapper,
            EntryMapper entryMapper,
            AttemptMapper attemptMapper,
            PaymentMapper paymentMapper,
            RefundMapper refundMapper,
            AuditMapper auditMapper) {
        this.databases = databases;
        this.openBusiness = openBusiness;
        this.privacyMapper = privacyMapper;
        this.saleMapper = saleMapper;
        this.orderMapper = orderMapper;
        this.entryMapper = entryMapper;
        this.attemptMapper = attemptMapper;
        this.paymentMapper = paymentMapper;
        this.refundMapper = refundMapper;
        this.auditMapper = auditMapper;
    }

    List<BuyerInSale> sales(String buyerId) {
        Map<String, List<Order>> orders = orderMapper
                .ofBuyer(OrderMapper.TABLES, buyerId, EnumSet.allOf(OrderStatus.class), null, Integer.MAX_VALUE)
                .stream()
                .collect(groupingBy(Order::saleId));
        Multiset<String> entries = HashMultiset.create(privacyMapper.saleOfEachEntry(buyerId));
        return Sets.union(orders.keySet(), entries.elementSet()).stream()
                .sorted()
                .flatMap(saleId -> saleMapper.find(saleId).stream())
                .map(sale -> {
                    List<Order> own = orders.getOrDefault(sale.id(), List.of());
                    return new BuyerInSale(
                            sale.refIn(databases.current()),
                            sale.productId(),
                            buyerId,
                            own.stream()
                                    .map(order -> new BuyerInSale.OwnOrder(
                                            order.id(), order.claimKey(), order.quantity(), order.holdsUnits()))
                                    .toList(),
                            entries.count(sale.id()),
                            Iterables.getFirst(openBusiness.among(sale, own).values(), null));
                })
                .toList();
    }

    /** A voucher's code is left out, since it is money to whoever reads it. */
    Map<String, List<?>> records(BuyerInSale buyer) {
        String saleId = buyer.sale().id();
        List<OwnEntry> entries = entryMapper.ofBuyers(saleId, List.of(buyer.buyerId())).stream()
                .map(entry -> new OwnEntry(
                        saleId,
                        entry.quantity(),
                        entry.reference(),
                        entry.maxPrice(),
                        entry.status(),
                        entry.enteredAt()))
                .toList();
        List<String> ids = buyer.orderIds();
        Optional<SaleRow> sale = saleMapper.find(saleId);
        if (ids.isEmpty() || sale.isEmpty()) {
            return Map.of("entries", entries);
        }
        List<Refund> refunds = refundMapper.ofOrders(ids);
        Map<String, List<Refund>> refundsByOrder = refunds.stream().collect(groupingBy(Refund::orderId));
        return Map.of(
                "entries",
                entries,
                "orders",
                orderMapper.findAll(Map.of(sale.get().shardTable(), ids)).stream()
                        .map(order -> OrderView.of(
                                order, sale.get(), refundsByOrder.getOrDefault(order.id(), List.of()), false))
                        .toList(),
                "paymentAttempts",
                attemptMapper.ofOrders(ids).stream()
                        .map(attempt -> new OwnAttempt(
                                attempt.id(),
                                attempt.orderId(),
                                attempt.provider(),
                                attempt.channel(),
                                attempt.status(),
                                attempt.createdAt(),
                                attempt.options()))
                        .toList(),
                "payments",
                paymentMapper.ofOrders(ids),
                "refunds",
                refunds,
                "auditEntries",
                auditMapper.ofTargets(ids).stream()
                        .map(entry -> new OwnAuditEntry(
                                entry.at(), entry.action(), entry.target(), new RawValue(entry.details())))
                        .toList());
    }
}
