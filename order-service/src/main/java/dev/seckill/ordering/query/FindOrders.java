package dev.seckill.ordering.query;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.ordering.ledger.SaleDirectory;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Reads orders, written or still queued. */
@Component
class FindOrders {
    /** Of one buyer's claims in one sale. Any more appear when they are written. */
    private static final int QUEUED_MAX = 1000;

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
        DatabaseId database = DatabaseId.of(buyer.lane(), id);
        return written(buyer.lane(), id)
                .or(() -> saleIn(database, id.saleId())
                        .flatMap(sale -> queuedClaims.find(sale.refIn(database), sale, buyer.subject(), id)))
                .or(() -> written(buyer.lane(), id))
                .filter(order -> order.buyerId().equals(buyer.subject()));
    }

    Page<Order> ofBuyer(Lane lane, String buyerId, PageRequest page) {
        return page.newestFirst(
                shards.readAll(
                        lane,
                        tx -> tx.rows(OrderRows.class)
                                .ofBuyer(OrderRows.TABLES, buyerId, null, page.cursor(), page.rowsToFetch())),
                Order::id);
    }

    Page<Order> ofBuyerInSale(Caller buyer, String saleId, PageRequest page) {
        SaleRef ref = sales.find(buyer.lane(), saleId);
        DatabaseId database = DatabaseId.of(ref);
        Map<String, Order> orders = new HashMap<>();
        saleIn(database, saleId)
                .ifPresent(sale -> queuedClaims.newest(ref, sale, buyer.subject(), QUEUED_MAX).stream()
                        .filter(claim -> claim.id().compareTo(page.before()) < 0)
                        .forEach(claim -> orders.put(claim.id(), claim)));
        // Afterwards, so that a claim which has been written is shown as its order.
        shards.read(
                        database,
                        tx -> tx.rows(OrderRows.class)
                                .ofBuyer(
                                        List.of(ref.shard().table()),
                                        buyer.subject(),
                                        saleId,
                                        page.cursor(),
                                        page.rowsToFetch()))
                .forEach(order -> orders.put(order.id(), order));
        return page.newestFirst(orders.values().stream(), Order::id);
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

    private Optional<SaleRow> saleIn(DatabaseId database, String saleId) {
        return shards.has(database)
                ? shards.read(database, tx -> tx.rows(SaleRows.class).find(saleId))
                : Optional.empty();
    }
}
