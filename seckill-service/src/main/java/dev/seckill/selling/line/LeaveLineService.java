package dev.seckill.selling.line;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.WaitingEntry;
import dev.seckill.common.message.EntryAccepted;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.relay.BacklogTracker;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.snapshot.SnapshotFeed;
import dev.seckill.selling.stock.ActiveSaleTracker;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Service;

/** Removes buyers from a line. A removal goes through the same outbox as an entry, so it cannot overtake the entry. */
@Service
class LeaveLineService {
    private final SaleService sales;
    private final RedisExecutor redis;
    private final BacklogTracker backlog;
    private final ActiveSaleTracker activeSales;

    private final SnapshotFeed feed;
    private final Clock clock;

    LeaveLineService(
            SaleService sales,
            SnapshotFeed feed,
            RedisExecutor redis,
            BacklogTracker backlog,
            ActiveSaleTracker activeSales,
            Clock clock) {
        this.sales = sales;
        this.feed = feed;
        this.redis = redis;
        this.backlog = backlog;
        this.activeSales = activeSales;
        this.clock = clock;
    }

    void leave(Caller buyer, String id) {
        // The feed is read first, so that many buyers leaving at once put no load on the catalogue.
        SaleSnapshot sale = feed.read(buyer.lane(), SaleSnapshot.nameOf(id), SaleSnapshot.class)
                .orElseGet(() -> sales.get(buyer.lane(), id).snapshot());
        boolean ended = sale.stateAt(clock.millis(), false) == SaleState.ENDED;
        if (sale.terms().window().draft() || sale.position() == SaleSnapshot.OperatorState.PURGED) {
            throw Problem.of(ErrorCode.SALE_NOT_FOUND).toException();
        }
        if (!sale.terms().limits().waitlist() || ended) {
            throw (ended ? Problem.of(ErrorCode.ENDED) : Problem.noLine()).toException();
        }
        switch (redis.await(send(sale.ref(), buyer.subject(), EntryAccepted.Step.LEFT))) {
            case "HELD" ->
                throw Problem.of(ErrorCode.WRONG_STATE, "You have an order in this sale. Cancel that instead.")
                        .toException();
            case "NOT_OPEN" ->
                throw Problem.of(ErrorCode.UNAVAILABLE, "The sale's stock is being loaded. Try again.")
                        .toException();
            default -> activeSales.markActive(sale.ref());
        }
    }

    /**
     * Marks entries as passed over. An entry that cannot be marked during a rebuild stays waiting and is handled again
     * later.
     */
    void passOver(SaleRef sale, List<WaitingEntry> waiters) {
        redis.forEach(waiters, waiter -> send(sale, waiter.buyerId(), EntryAccepted.Step.PASSED_OVER));
    }

    private CompletableFuture<String> send(SaleRef sale, String buyerId, EntryAccepted.Step step) {
        BucketKeys home = BucketKeys.home(sale, buyerId);
        return redis.send(
                        LuaScripts.LEAVE,
                        List.of(home.stock(), home.holds(), home.deferred(), home.outbox(), home.entries()),
                        List.of(sale.id(), buyerId, OrderId.next(sale, clock.instant()), step))
                .whenComplete((reply, failure) -> backlog.add(sale.lane(), home.outbox()));
    }
}
