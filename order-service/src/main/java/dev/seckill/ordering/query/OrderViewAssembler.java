package dev.seckill.ordering.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.page.Page;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.sale.SaleRowCache;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Adds to orders their sales' terms and their refund records, in at most two statements for each database. */
@Component
public class OrderViewAssembler {
    private final OrderDatabases databases;
    private final SaleRowCache recentSales;
    private final SaleMapper saleMapper;
    private final RefundMapper refundMapper;

    OrderViewAssembler(
            OrderDatabases databases, SaleRowCache recentSales, SaleMapper saleMapper, RefundMapper refundMapper) {
        this.databases = databases;
        this.recentSales = recentSales;
        this.saleMapper = saleMapper;
        this.refundMapper = refundMapper;
    }

    public OrderView of(Caller caller, Order order) {
        return of(caller, new Page<>(List.of(order), null)).items().getFirst();
    }

    /** A voucher's code is as good as money, so an operator with read-only access does not get it. */
    Page<OrderView> of(Caller caller, Page<Order> page) {
        boolean seesCode = caller.kind() == Caller.Kind.BUYER || caller.scopes().contains(Caller.ADMIN_SCOPE);
        Function<Order, DatabaseId> databaseOf = order -> DatabaseId.of(caller.lane(), new OrderId(order.id()));
        Map<DatabaseId, Function<Order, OrderView>> views = new HashMap<>();
        page.items().stream()
                .collect(groupingBy(databaseOf))
                .forEach((database, orders) ->
                        views.put(database, prepare(Workload.of(caller), database, orders, seesCode)));
        return page.map(
                order -> requireNonNull(views.get(databaseOf.apply(order))).apply(order));
    }

    /** Returns a function that shows these orders, or any that are still queued, to their buyers. */
    Function<Order, OrderView> forBuyers(Workload workload, DatabaseId database, Collection<Order> orders) {
        return prepare(workload, database, orders, true);
    }

    private Function<Order, OrderView> prepare(
            Workload workload, DatabaseId database, Collection<Order> orders, boolean seesCode) {
        // The crowd reads orders that await payment, so their refund records are not looked up.
        List<String> settled = orders.stream()
                .filter(order -> order.status() != OrderStatus.PENDING_PAYMENT)
                .map(Order::id)
                .toList();
        Map<String, List<Refund>> refunds = settled.isEmpty()
                ? Map.of()
                : databases.read(workload, database, () -> refundMapper.ofOrders(settled)).stream()
                        .collect(groupingBy(Refund::orderId));
        // The cache loads through the pool for batched reads, on which no other workload may depend.
        Map<String, SaleRow> sales = workload == Workload.READS || orders.isEmpty()
                ? Map.of()
                : Maps.uniqueIndex(
                        databases.read(
                                workload,
                                database,
                                () -> saleMapper.selectByIds(
                                        orders.stream().map(Order::saleId).collect(toSet()))),
                        SaleRow::id);
        return order -> OrderView.of(
                order,
                Optional.ofNullable(sales.get(order.saleId()))
                        .or(() -> recentSales.recent(database, order.saleId()))
                        .orElseThrow(OrderChangeService::notFound),
                refunds.getOrDefault(order.id(), List.of()),
                seesCode);
    }
}
