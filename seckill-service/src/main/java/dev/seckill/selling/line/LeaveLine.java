package dev.seckill.selling.line;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.Waiter;
import dev.seckill.common.message.EntryAccepted;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.common.time.Now;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.queue.Backlog;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Script;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.stock.Stirrings;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Takes buyers out of a line. It goes the way of an entry, so that it cannot overtake one. */
@RestController
class LeaveLine {
    private final Sales sales;
    private final Redis redis;
    private final Backlog backlog;
    private final Stirrings stirrings;

    LeaveLine(Sales sales, Redis redis, Backlog backlog, Stirrings stirrings) {
        this.sales = sales;
        this.redis = redis;
        this.backlog = backlog;
        this.stirrings = stirrings;
    }

    @DeleteMapping("/api/v1/sales/{id}/entry")
    @CalledBy(Caller.Kind.BUYER)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void leave(Caller buyer, @PathVariable String id) {
        Sale sale = sales.get(buyer.lane(), id);
        if (sale.terms().draft()) {
            throw Problem.of(Code.SALE_NOT_FOUND).raise();
        }
        if (!sale.terms().waitlist() || sale.hasEnded()) {
            throw (sale.hasEnded() ? Problem.of(Code.ENDED) : Problem.noLine()).raise();
        }
        switch (redis.await(send(sale.ref(), buyer.subject(), EntryAccepted.Step.LEFT))) {
            case "HELD" ->
                throw Problem.of(Code.WRONG_STATE, "You have an order in this sale. Cancel that instead.")
                        .raise();
            case "NOT_OPEN" ->
                throw Problem.of(Code.UNAVAILABLE, "The sale's stock is being loaded. Try again.")
                        .raise();
            default -> stirrings.stir(sale.ref());
        }
    }

    /** One that a rebuild turns away is still waiting, and so comes up again. */
    void passOver(SaleRef sale, List<Waiter> waiters) {
        redis.forEach(waiters, waiter -> send(sale, waiter.buyerId(), EntryAccepted.Step.PASSED_OVER));
    }

    private CompletableFuture<String> send(SaleRef sale, String buyerId, EntryAccepted.Step step) {
        BucketKeys home = BucketKeys.home(sale, buyerId);
        return redis.<String>send(
                        Script.LEAVE,
                        List.of(home.stock(), home.holds(), home.deferred(), home.outbox(), home.entries()),
                        List.of(sale.id(), buyerId, OrderId.next(sale, Now.instant()), step))
                .whenComplete((reply, failure) -> backlog.add(sale.lane(), home.outbox()));
    }
}
