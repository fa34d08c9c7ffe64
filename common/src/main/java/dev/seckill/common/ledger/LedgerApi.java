package dev.seckill.common.ledger;

import dev.seckill.common.audit.AuditEntry;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** What the seckill service asks of the order service. Every call is safe to repeat. */
@HttpExchange("/internal/ledger")
public interface LedgerApi {
    /** For each order database in turn, whether it answers. */
    @GetExchange("/databases")
    List<Boolean> databasesUp();

    /** Adds the sale, or takes its terms if their version is higher. */
    @PostExchange("/sales")
    LedgerCounters put(@RequestBody LedgerSale sale);

    @PostExchange("/totals")
    LedgerTotals totals(@RequestBody SaleRef sale);

    /** For each currency in which something was paid. */
    @PostExchange("/money")
    List<Money> money(@RequestBody SaleRef sale);

    /** The sale has ended, and its last claim is written. Its closing event follows once no order awaits payment. */
    @PostExchange("/close")
    void close(@RequestBody SaleRef sale);

    /** From each order database, the newest entries before an id. */
    @GetExchange("/audit-log")
    List<AuditEntry> auditLog(
            @RequestParam("lane") Lane lane, @RequestParam("before") String before, @RequestParam("limit") int limit);

    /** The next holds in the order they were granted; none when there are no more. */
    @PostExchange("/holders")
    List<Holder> holders(@RequestBody SaleRef sale, @RequestParam("afterPosition") long afterPosition);

    /** The next in the line after a ticket, of those who want no more than so many units. */
    @PostExchange("/waiting")
    List<Waiter> waiting(
            @RequestBody SaleRef sale,
            @RequestParam("after") String after,
            @RequestParam("units") int units,
            @RequestParam("limit") int limit);

    /** An epoch that nobody has had, higher than the given one too. The ledger is not in it yet. */
    @PostExchange("/new-epoch")
    long newEpoch(@RequestBody SaleRef sale, @RequestParam("above") long above);

    /** From now on, claims of earlier epochs are rejected. Does nothing if the ledger is already in a later one. */
    @PostExchange("/enter-epoch")
    LedgerCounters enterEpoch(@RequestBody SaleRef sale, @RequestParam("epoch") long epoch);

    /** The ledger has the last word on an adjustment, and its first verdict stands. */
    @PostExchange("/adjustments")
    Adjustment.Verdict adjust(@RequestBody Adjustment adjustment);

    /** Deletes some more of a shadow sale's rows, and tells whether the last is gone. It never acts on a real sale. */
    @PostExchange("/purge-shadow")
    boolean purgeShadow(@RequestBody SaleRef sale);
}
