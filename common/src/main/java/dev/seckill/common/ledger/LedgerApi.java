package dev.seckill.common.ledger;

import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** What the seckill service asks of the order service. Every call is safe to repeat. */
@HttpExchange("/internal/ledger")
public interface LedgerApi {
    /** Returns whether each order database takes writes. Release 0.1.0 calls this during a rolling upgrade. */
    @GetExchange("/databases")
    List<Boolean> databasesUp();

    /** Returns the health of each order database, in the order of their numbers. */
    @GetExchange("/database-health")
    List<PartHealth> databaseHealth(@RequestParam("lane") Lane lane);

    /** Adds the sale, or updates its terms if the given version is higher. */
    @PostExchange("/sales")
    LedgerCounters put(@RequestBody LedgerSale sale);

    /** Returns the ids of some sales that release 0.1.0 stored, which have no title until they are put again. */
    @GetExchange("/sales-without-title")
    List<String> salesWithoutTitle(@RequestParam("lane") Lane lane);

    /** Returns, by id, the units of each sale that no order holds. */
    @PostExchange("/unallocated")
    Map<String, Integer> unallocated(@RequestBody List<SaleRef> sales);

    @PostExchange("/totals")
    LedgerTotals totals(@RequestBody SaleRef sale);

    /** Returns the sale's totals in each currency in which something was paid. */
    @PostExchange("/money")
    List<MoneyTotals> money(@RequestBody SaleRef sale);

    /**
     * Tells the ledger that the sale has ended and that its last claim is written. The {@code sale.closed} event
     * follows once no order awaits payment.
     */
    @PostExchange("/close")
    void close(@RequestBody SaleRef sale);

    /** Returns the newest audit entries before an id, from each order database. */
    @GetExchange("/audit-log")
    List<AuditLog> auditLog(
            @RequestParam("lane") Lane lane,
            @RequestParam("before") String before,
            @RequestParam("limit") int limit,
            @RequestParam(name = "operator", defaultValue = "") String operator,
            @RequestParam(name = "action", defaultValue = "") String action,
            @RequestParam(name = "target", defaultValue = "") String target);

    /** How many events are stored because the shop's URL has refused them, or an earlier one of their order. */
    @GetExchange("/failed-events")
    long failedEvents(@RequestParam("lane") Lane lane);

    /** Returns the next page of holds in the order they were granted. The page is empty when there are no more. */
    @PostExchange("/holders")
    List<LedgerHold> holders(@RequestBody SaleRef sale, @RequestParam("afterPosition") long afterPosition);

    /** Returns the entries that follow a ticket in the line, leaving out those that want more than that many units. */
    @PostExchange("/waiting")
    List<WaitingEntry> waiting(
            @RequestBody SaleRef sale,
            @RequestParam("after") String after,
            @RequestParam("units") int units,
            @RequestParam("limit") int limit);

    /**
     * Reserves an epoch that has never been used and is above the given one. The ledger keeps its current epoch until
     * {@link #enterEpoch}.
     */
    @PostExchange("/new-epoch")
    long newEpoch(@RequestBody SaleRef sale, @RequestParam("above") long above);

    /**
     * Enters the epoch, after which claims of earlier epochs are rejected. Does nothing if the ledger is in a later
     * one.
     */
    @PostExchange("/enter-epoch")
    LedgerCounters enterEpoch(@RequestBody SaleRef sale, @RequestParam("epoch") long epoch);

    /** Asks the ledger to decide an adjustment. Asking again gives the same verdict. */
    @PostExchange("/adjustments")
    Adjustment.Verdict adjust(@RequestBody Adjustment adjustment);

    /** Deletes one batch of a shadow sale's rows, and returns whether all are gone. It never acts on a real sale. */
    @PostExchange("/purge-shadow")
    boolean purgeShadow(@RequestBody SaleRef sale);

    /** Cancels the buyer's written orders that await payment, and returns how many there were. */
    @PostExchange("/cancel-unpaid")
    int cancelUnpaid(@RequestBody BuyerCancellation cancellation);
}
