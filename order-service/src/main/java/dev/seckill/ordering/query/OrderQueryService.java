package dev.seckill.ordering.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.sale.SaleDirectory;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Service;

/** Reads written orders from the ledger. */
@Service
class OrderQueryService {
    private final OrderDatabases databases;
    private final SaleDirectory sales;
    private final OrderMapper orderMapper;

    OrderQueryService(OrderDatabases databases, SaleDirectory sales, OrderMapper orderMapper) {
        this.databases = databases;
        this.sales = sales;
        this.orderMapper = orderMapper;
    }

    Optional<Order> written(Workload workload, Lane lane, OrderId id) {
        return Optional.ofNullable(
                written(workload, DatabaseId.of(lane, id), List.of(id)).get(id.value()));
    }

    /** Reads orders by their ids in one statement. */
    Map<String, Order> written(Workload workload, DatabaseId database, List<OrderId> ids) {
        return ids.isEmpty() || !databases.has(database)
                ? Map.of()
                : databases
                        .read(workload, database, () -> orderMapper.findAll(OrderMapper.byTable(ids.stream())))
                        .stream()
                        .collect(toMap(Order::id, order -> order));
    }

    Page<Order> ofBuyer(Caller caller, String buyerId, Set<OrderStatus> statuses, PageRequest page) {
        return page.newestFirst(
                databases.readAll(
                        Workload.of(caller),
                        caller.lane(),
                        () -> orderMapper.ofBuyer(
                                OrderMapper.TABLES, buyerId, statuses, page.cursor(), page.rowsToFetch())),
                Order::id);
    }

    /** Reads, in one statement, a page of orders for each buyer who has any. */
    Map<String, List<Order>> ofBuyers(
            Workload workload, DatabaseId database, SaleRow sale, Set<String> buyerIds, PageRequest page) {
        return buyerIds.isEmpty()
                ? Map.of()
                : databases
                        .read(
                                workload,
                                database,
                                () -> orderMapper.ofBuyersInSale(
                                        sale.shardTable(), sale.id(), buyerIds, page.before(), page.rowsToFetch()))
                        .stream()
                        .collect(groupingBy(Order::buyerId));
    }

    /** Finds the orders for which a payment with this id was reported. */
    Page<Order> ofPayment(Lane lane, String paymentId, Set<OrderStatus> statuses, PageRequest page) {
        return page.newestFirst(
                databases
                        .readAll(Workload.OPERATORS, lane, () -> {
                            List<String> ids = orderMapper.idsOfPayment(paymentId);
                            return ids.isEmpty()
                                    ? List.<Order>of()
                                    : orderMapper.findAll(
                                            OrderMapper.byTable(ids.stream().map(OrderId::new)));
                        })
                        .filter(order ->
                                statuses.contains(order.status()) && order.id().compareTo(page.before()) < 0),
                Order::id);
    }

    Page<Order> ofSale(Lane lane, String saleId, Set<OrderStatus> statuses, PageRequest page) {
        SaleRef sale = sales.find(Workload.OPERATORS, lane, saleId);
        long after = page.numericCursor(0);
        return page.pageOf(
                databases.read(
                        Workload.OPERATORS,
                        DatabaseId.of(sale),
                        () -> orderMapper.ofSale(sale.shard().table(), saleId, statuses, after, page.rowsToFetch())),
                order -> requireNonNull(order.position()));
    }
}
