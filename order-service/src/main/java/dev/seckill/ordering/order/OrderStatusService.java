package dev.seckill.ordering.order;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.message.Event;
import dev.seckill.common.message.OrderEvent;
import dev.seckill.common.trace.Tracing;
import dev.seckill.ordering.campaign.CampaignOrderRepository;
import dev.seckill.ordering.event.EventOutbox;
import dev.seckill.ordering.payment.attempt.AttemptMapper;
import dev.seckill.ordering.payment.provider.Dispute;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.trace.OrderTraces;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/**
 * Makes every change to a written order's status, as one conditional update with its event in the same transaction. The
 * caller must have locked the orders. Order rows are always locked before their sale's row.
 */
@Service
public class OrderStatusService {
    private static final Logger log = LoggerFactory.getLogger(OrderStatusService.class);
    private static final Set<String> STEPS_WITH_ADDRESS = Set.of("paid", "updated");

    private final EventOutbox outbox;
    private final OrderDatabases databases;
    private final OrderMapper orderMapper;
    private final SaleMapper saleMapper;
    private final VoucherMapper voucherMapper;
    private final AttemptMapper attemptMapper;
    private final CampaignOrderRepository campaignOrders;
    private final OrderTraces traces;

    OrderStatusService(
            EventOutbox outbox,
            OrderDatabases databases,
            OrderMapper orderMapper,
            SaleMapper saleMapper,
            VoucherMapper voucherMapper,
            AttemptMapper attemptMapper,
            CampaignOrderRepository campaignOrders,
            OrderTraces traces) {
        this.campaignOrders = campaignOrders;
        this.traces = traces;
        this.attemptMapper = attemptMapper;
        this.outbox = outbox;
        this.databases = databases;
        this.orderMapper = orderMapper;
        this.saleMapper = saleMapper;
        this.voucherMapper = voucherMapper;
    }

    /** Marks the orders as paid. They may belong to several sales. */
    public void pay(List<Order> orders, @Nullable String method, Instant now) {
        orders.stream().collect(groupingBy(Order::saleId)).values().forEach(ofOneSale -> {
            SaleRow sale = saleOf(ofOneSale.getFirst());
            List<String> ids = ofOneSale.stream().map(Order::id).toList();
            requireAll(orderMapper.pay(sale.shardTable(), ids, method, now), ids);
            closeAttempts(ofOneSale, now);
            paid(sale, ofOneSale, now);
        });
    }

    /** Publishes events for orders that were won from a line, whose buyers do not know of them yet. */
    public void won(SaleRow sale, List<Order> orders, Instant now) {
        announce(sale, orders, "won", false, now);
    }

    /** Performs the steps that follow payment. Orders that cost nothing are written as paid, and come straight here. */
    public void paid(SaleRow sale, List<Order> orders, Instant now) {
        if (sale.voucher()) {
            List<VoucherMapper.Issued> codes = orders.stream()
                    .map(order -> new VoucherMapper.Issued(VoucherCodes.next(), order.id(), null, 0))
                    .toList();
            voucherMapper.add(sale.id(), codes);
            voucherMapper.giveToOrders(sale.shardTable(), codes);
        }
        announce(sale, orders, "paid", false, now);
    }

    /** Redeems a voucher. The round is 1, plus the number of times that its redemption has been undone. */
    public void redeem(SaleRow sale, Order order, int round, Instant now) {
        requireOne(orderMapper.redeem(order.id(), now), order);
        announce(sale, List.of(order), "redeemed", round, false, now);
    }

    public void unredeem(Order order, int round, Instant now) {
        requireOne(orderMapper.unredeem(order.id()), order);
        announce(saleOf(order), List.of(order), "unredeemed", round, false, now);
    }

    /** Starts the order's refund. The refund id is null for an order that cost nothing, which has no refund record. */
    public void beginRefund(SaleRow sale, Order order, @Nullable String refundId, Instant now) {
        requireOne(orderMapper.beginRefund(order.id(), refundId, now), order);
        announce(sale, List.of(order), "refunding", false, now);
    }

    public void endRefund(Order order, Instant now) {
        requireOne(orderMapper.endRefund(order.id(), now), order);
        announce(saleOf(order), List.of(order), "refunded", order.details().refundRound(), false, now);
    }

    /** Makes a refunded order wait for its refund again, because the money has come back to the shop. */
    public void reopenRefund(Order order, Instant now) {
        requireOne(orderMapper.reopenRefund(order.id()), order);
        OrderDetails details = order.details().withNextRefundRound();
        orderMapper.setDetails(order.id(), order.amount(), details);
        announce(saleOf(order), List.of(order), "refunding", details.refundRound(), false, now);
    }

    /** Stores the total and the details of an order that has been edited. */
    public void update(SaleRow sale, Order edited, Instant now) {
        orderMapper.setDetails(edited.id(), edited.amount(), edited.details());
        announce(sale, List.of(edited), "updated", edited.details().revision(), false, now);
    }

    public void dispute(Order order, Dispute state, Instant now) {
        Order disputed = order.with(order.amount(), order.details().withDispute(state));
        orderMapper.setDetails(order.id(), order.amount(), disputed.details());
        int round = switch (state) {
            case OPEN -> 1;
            case WON -> 2;
            case LOST -> 3;
        };
        announce(saleOf(order), List.of(disputed), "disputed", round, false, now);
    }

    public void restock(SaleRow sale, Order order, Instant now) {
        requireOne(orderMapper.restock(order.id(), now), order);
        giveBack(sale, List.of(order));
        announce(sale, List.of(order), "restocked", true, now);
    }

    void cancel(Order order, String reason, Instant now) {
        free(saleOf(order), List.of(order), OrderStatus.CANCELLED, reason, now);
    }

    void expire(SaleRow sale, List<Order> orders, Instant now) {
        free(sale, orders, OrderStatus.EXPIRED, "PAYMENT_TIMEOUT", now);
    }

    /** Reads the order's sale without locking it. */
    public SaleRow saleOf(Order order) {
        return saleMapper.find(order.saleId()).orElseThrow();
    }

    /** Has the orders' open payments closed at their providers, and returns the ids of the orders that have ever had one. */
    @CanIgnoreReturnValue
    List<String> closeAttempts(List<Order> orders, Instant now) {
        List<String> ids = orders.stream()
                .filter(order -> order.details().attempts() > 0)
                .map(Order::id)
                .toList();
        if (!ids.isEmpty()) {
            attemptMapper.beginClosing(ids, now);
        }
        return ids;
    }

    private void free(SaleRow sale, List<Order> orders, OrderStatus status, String reason, Instant now) {
        List<String> ids = orders.stream().map(Order::id).toList();
        requireAll(orderMapper.free(sale.shardTable(), ids, status, reason, now), ids);
        closeAttempts(orders, now);
        giveBack(sale, orders);
        announce(sale, orders, status.name().toLowerCase(Locale.ROOT), true, now);
    }

    /** Returns the units of freed orders to their sale, and their allowance to their buyers. */
    private void giveBack(SaleRow sale, List<Order> orders) {
        saleMapper.free(sale.id(), orders.stream().mapToInt(Order::quantity).sum());
        campaignOrders.remove(sale, orders.stream().collect(toMap(Order::id, Order::buyerId)));
    }

    private void announce(SaleRow sale, List<Order> orders, String step, boolean unitsFreed, Instant now) {
        announce(sale, orders, step, 1, unitsFreed, now);
    }

    /** A step that an order takes again gets another event id, or receivers would drop its event as a duplicate. */
    private void announce(SaleRow sale, List<Order> orders, String step, int round, boolean unitsFreed, Instant now) {
        if (orders.isEmpty()) {
            return;
        }
        outbox.add(orders.stream()
                .map(order -> new OrderEvent(
                        Event.VERSION,
                        order.id() + "-" + step + (round == 1 ? "" : "-" + round),
                        "order." + step,
                        now,
                        order.id(),
                        sale.id(),
                        sale.productId(),
                        sale.variant(),
                        sale.campaignId(),
                        order.buyerId(),
                        order.quantity(),
                        order.amount(),
                        order.currency(),
                        order.reference(),
                        Strings.emptyToNull(order.claimKey()),
                        order.expiresAt(),
                        unitsFreed,
                        STEPS_WITH_ADDRESS.contains(step) ? order.details().delivery() : null,
                        order.details().metadata(),
                        Objects.toString(order.details().dispute(), null)))
                .toList());
        String lane = databases.current().lane().label();
        OrderDatabases.afterCommit(() -> orders.forEach(order -> Tracing.within(
                traces.of(order.id()),
                () -> log.atInfo()
                        .addKeyValue("orderId", order.id())
                        .addKeyValue("lane", lane)
                        .log("Order {} is {}", order.id(), step))));
    }

    private static void requireAll(int rowsChanged, List<String> ids) {
        checkState(rowsChanged == ids.size(), "Not all of %s were awaiting payment", ids);
    }

    private static void requireOne(int rowsChanged, Order order) {
        checkState(rowsChanged == 1, "%s was not in the status that the change needs", order.id());
    }
}
