package dev.seckill.ordering.query;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.ordering.ledger.SaleDirectory;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reads orders, written or still queued. */
@Component
class FindOrders {
    private static final Comparator<Order> NEWEST_FIRST =
            Comparator.comparing(Order::id).reversed();

    private final Shards shards;
    private final SaleDirectory sales;
    private final QueuedClaims queuedClaims;

    FindOrders(Shards shards, SaleDirectory sales, QueuedClaims queuedClaims) {
        this.shards = shards;
        this.sales = sales;
        this.queuedClaims = queuedClaims;
    }

    Optional<Order> written(Lane lane, OrderId id) {
        DatabaseId database = DatabaseId.of(lane, id);
        return shards.has(database)
                ? shards.read(
                        database, tx -> tx.rows(OrderRows.class).find(id.shard().table(), id.value()))
                : Optional.empty();
    }

    /** The ledger, the hold, then the ledger again: an order that moves from one to the other is seen in at least one. */
    Optional<Order> ofBuyer(Caller buyer, OrderId id) {
        return written(buyer.lane(), id)
                .or(() -> queued(DatabaseId.of(buyer.lane(), id), id.saleId(), buyer)
                        .filter(claim -> claim.id().equals(id.value())))
                .or(() -> written(buyer.lane(), id))
                .filter(order -> order.buyerId().equals(buyer.subject()));
    }

    Page<Order> ofBuyer(Lane lane, String buyerId, PageRequest page) {
        return newestFirst(
                shards.databases(lane).stream()
                        .flatMap(database -> shards
                                .read(
                                        database,
                                        tx -> tx.rows(OrderRows.class)
                                                .ofBuyer(
                                                        OrderRows.TABLES,
                                                        buyerId,
                                                        null,
                                                        page.cursor(),
                                                        page.rowsToFetch()))
                                .stream()),
                page);
    }

    Page<Order> ofBuyerInSale(Caller buyer, String saleId, PageRequest page) {
        SaleRef sale = sales.find(buyer.lane(), saleId);
        DatabaseId database = DatabaseId.of(sale);
        // A queued claim is the buyer's newest, so only the first page can have it.
        Optional<Order> claim = page.cursor() == null ? queued(database, saleId, buyer) : Optional.empty();
        List<Order> written = shards.read(
                database,
                tx -> tx.rows(OrderRows.class)
                        .ofBuyer(
                                List.of(sale.shard().table()),
                                buyer.subject(),
                                saleId,
                                page.cursor(),
                                page.rowsToFetch()));
        Optional<Order> unwritten = claim.filter(
                queued -> written.stream().noneMatch(order -> order.id().equals(queued.id())));
        return newestFirst(Stream.concat(unwritten.stream(), written.stream()), page);
    }

    Page<Order> ofSale(Lane lane, String saleId, PageRequest page) {
        SaleRef sale = sales.find(lane, saleId);
        long after = page.numericCursor(0);
        return page.pageOf(
                shards.read(
                        DatabaseId.of(sale),
                        tx -> tx.rows(OrderRows.class).ofSale(sale.shard().table(), saleId, after, page.rowsToFetch())),
                order -> requireNonNull(order.position()));
    }

    private Optional<Order> queued(DatabaseId database, String saleId, Caller buyer) {
        if (!shards.has(database)) {
            return Optional.empty();
        }
        return shards.read(database, tx -> tx.rows(SaleRows.class).find(saleId))
                .flatMap(sale -> queuedClaims.of(sale.refIn(database), sale, buyer.subject()));
    }

    private static Page<Order> newestFirst(Stream<Order> orders, PageRequest page) {
        return page.pageOf(orders.sorted(NEWEST_FIRST).toList(), Order::id);
    }
}
