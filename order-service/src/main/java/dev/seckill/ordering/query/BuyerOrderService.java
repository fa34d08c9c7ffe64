package dev.seckill.ordering.query;

import static java.util.stream.Collectors.toSet;

import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.query.index.BuyerIndex;
import dev.seckill.ordering.query.index.SaleIndexCache;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.sale.SaleRowCache;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Workload;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/**
 * Reads many buyers' orders at once, whether written or still queued. Each method returns a function from a read to its
 * answer, which throws if that read failed. A buyer is never told that they have no order while a claim of theirs could
 * be queued.
 */
@Service
class BuyerOrderService {
    private final OrderQueryService ledger;
    private final SaleRowCache sales;
    private final SaleIndexCache indexes;
    private final HoldReader holds;
    private final OrderViewAssembler views;

    BuyerOrderService(
            OrderQueryService ledger,
            SaleRowCache sales,
            SaleIndexCache indexes,
            HoldReader holds,
            OrderViewAssembler views) {
        this.ledger = ledger;
        this.sales = sales;
        this.indexes = indexes;
        this.holds = holds;
        this.views = views;
    }

    /**
     * Reads the ledger, then the hold, then the ledger again, so an order that is written meanwhile is found in at
     * least one.
     */
    Function<BuyerRead, OrderView> byId(Workload workload, DatabaseId database, List<BuyerRead> reads) {
        Map<String, Order> written = ledger.written(workload, database, idsOf(reads.stream()));
        Function<BuyerRead, Optional<Order>> unwritten = ParallelGroups.answer(
                reads.stream().filter(read -> !written.containsKey(read.id())).toList(),
                read -> new OrderId(read.id()).saleId(),
                (saleId, some) -> sales.recent(database, saleId)
                        .map(sale -> holds.read(
                                database, sale, some, buyers -> queuedOrJustWritten(workload, database, sale, buyers)))
                        .orElse(read -> Optional.empty()));
        Function<Order, OrderView> view = views.forBuyers(workload, database, written.values());
        return read -> Optional.ofNullable(written.get(read.id()))
                .or(() -> unwritten.apply(read))
                .filter(order -> order.buyerId().equals(read.buyerId()))
                .map(view)
                .orElseThrow(OrderChangeService::notFound);
    }

    /**
     * Lists each buyer's orders in a sale. MySQL is queried only for buyers whom Redis or the index knows, unless one
     * of those is incomplete.
     */
    Function<BuyerRead, Page<OrderView>> inSale(
            Workload workload, DatabaseId database, SaleRow sale, List<BuyerRead> reads, PageRequest page) {
        Optional<BuyerIndex> index = indexes.buyersOf(database, sale);
        return holds.read(database, sale, reads, buyers -> {
            Predicate<BuyerInRedis> mayHideClaims = mayHideClaims(database, sale, buyers);
            Set<String> known = buyers.stream()
                    .filter(buyer -> buyer.mayHaveAnOrder(sale, index))
                    .map(buyer -> buyer.read().buyerId())
                    .collect(toSet());
            // The ledger is read after Redis, so that a claim which has been written is shown as its order.
            Map<String, List<Order>> written = ledger.ofBuyers(workload, database, sale, known, page);
            Function<Order, OrderView> view = views.forBuyers(
                    workload,
                    database,
                    written.values().stream().flatMap(List::stream).toList());
            return buyer -> {
                List<Order> orders = written.getOrDefault(buyer.read().buyerId(), List.of());
                if (mayHideClaims.test(buyer)
                        && !(sale.onePerBuyer() && orders.stream().anyMatch(Order::holdsUnits))) {
                    throw beingRebuilt();
                }
                return merged(buyer.claims(), orders, page).map(view);
            };
        });
    }

    static List<OrderId> idsOf(Stream<BuyerRead> reads) {
        return reads.map(read -> new OrderId(read.id())).toList();
    }

    private Function<BuyerInRedis, Optional<Order>> queuedOrJustWritten(
            Workload workload, DatabaseId database, SaleRow sale, Collection<BuyerInRedis> buyers) {
        Predicate<BuyerInRedis> mayHideClaims = mayHideClaims(database, sale, buyers);
        Map<String, Order> written = ledger.written(
                workload,
                database,
                idsOf(buyers.stream()
                        .filter(buyer -> buyer.claimAskedFor().isEmpty())
                        .map(BuyerInRedis::read)));
        return buyer -> {
            Optional<Order> order = buyer.claimAskedFor()
                    .or(() -> Optional.ofNullable(written.get(buyer.read().id())));
            if (order.isEmpty() && mayHideClaims.test(buyer)) {
                throw beingRebuilt();
            }
            return order;
        };
    }

    /**
     * Returns a test for buyers who may have claims that cannot be seen. A bucket that has lost its holds cannot show a
     * claim that is waiting in Kafka, but a closed sale has no such claims.
     */
    private Predicate<BuyerInRedis> mayHideClaims(DatabaseId database, SaleRow sale, Collection<BuyerInRedis> buyers) {
        boolean anyMay = !sale.isClosed()
                && !buyers.stream().allMatch(BuyerInRedis::bucketHasHolds)
                && !sales.latest(database, sale.id()).map(SaleRow::isClosed).orElse(true);
        return buyer -> anyMay && !buyer.bucketHasHolds();
    }

    private static Page<Order> merged(List<Order> claims, List<Order> written, PageRequest page) {
        if (claims.isEmpty() && written.isEmpty()) {
            return new Page<>(List.of(), null);
        }
        Map<String, Order> orders = new HashMap<>();
        claims.stream()
                .filter(claim -> claim.id().compareTo(page.before()) < 0)
                .forEach(claim -> orders.put(claim.id(), claim));
        written.forEach(order -> orders.put(order.id(), order));
        return page.newestFirst(orders.values().stream(), Order::id);
    }

    private static ProblemException beingRebuilt() {
        return Problem.unavailable("The sale is being rebuilt.").toException();
    }
}
