package dev.seckill.ordering.internal;

import dev.seckill.common.audit.AuditEntry;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.Adjustment;
import dev.seckill.common.ledger.Holder;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerSale;
import dev.seckill.common.ledger.LedgerTotals;
import dev.seckill.common.ledger.Money;
import dev.seckill.common.ledger.Waiter;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.time.Now;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.audit.AuditRows;
import dev.seckill.ordering.closing.ClosingRows;
import dev.seckill.ordering.ledger.PurgeRows;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryRows;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.payment.PaymentRows;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.springframework.web.bind.annotation.RestController;

/** The ledger as the seckill service sees it. */
@RestController
@CalledBy(Caller.Kind.SERVICE)
class Ledger implements LedgerApi {
    private static final int HOLDERS_PER_PAGE = 10_000;

    private final Shards shards;

    Ledger(Shards shards) {
        this.shards = shards;
    }

    @Override
    public List<Boolean> databasesUp() {
        // Side by side, so that the answer takes one timeout however many databases are down.
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<Boolean>> answers = shards.databases(Lane.REAL).stream()
                    .map(id -> CompletableFuture.supplyAsync(
                                    () -> shards.read(id, tx -> tx.connection().isValid(1)), threads)
                            .exceptionally(failure -> false))
                    .toList();
            return answers.stream().map(CompletableFuture::join).toList();
        }
    }

    @Override
    public LedgerCounters put(LedgerSale sale) {
        SaleRef ref = sale.ref();
        Optional<SaleRow> known =
                shards.read(DatabaseId.of(ref), tx -> tx.rows(SaleRows.class).find(ref.id()));
        if (known.isPresent() && known.get().version() >= sale.version()) {
            return known.get().counters();
        }
        return shards.write(DatabaseId.of(ref), tx -> {
            SaleRows rows = tx.rows(SaleRows.class);
            Optional<SaleRow> before = rows.find(ref.id());
            if (before.isEmpty()) {
                rows.add(sale);
            } else if (before.get().version() < sale.version() && before.get().holdExpiry() && !sale.holdExpiry()) {
                // Nobody could pay while expiry was held, so each unpaid order gets its whole window again.
                Instant expiresAt = Now.instant().plusSeconds(sale.paymentWindowSeconds());
                tx.rows(OrderRows.class)
                        .renewWindows(
                                ref.shard().table(),
                                ref.id(),
                                expiresAt,
                                expiresAt.plusSeconds(sale.paymentGraceSeconds()));
            }
            rows.takeNewerTerms(sale);
            return lock(rows, ref).counters();
        });
    }

    @Override
    public LedgerTotals totals(SaleRef sale) {
        return shards.read(
                        DatabaseId.of(sale),
                        tx -> tx.rows(SaleRows.class).sums(sale.shard().table(), sale.id()))
                .orElseThrow(Ledger::notYetPut)
                .totals();
    }

    @Override
    public List<Money> money(SaleRef sale) {
        return shards.read(DatabaseId.of(sale), tx -> tx.rows(PaymentRows.class).money(sale.id()));
    }

    @Override
    public void close(SaleRef sale) {
        shards.write(DatabaseId.of(sale), tx -> {
            tx.rows(ClosingRows.class).begin(sale.id());
            return sale;
        });
    }

    @Override
    public List<AuditEntry> auditLog(Lane lane, String before, int limit) {
        return shards.readAll(lane, tx -> tx.rows(AuditRows.class).newestFirst(before, limit))
                .toList();
    }

    @Override
    public List<Holder> holders(SaleRef sale, long afterPosition) {
        return shards.read(
                DatabaseId.of(sale),
                tx -> tx.rows(SaleRows.class)
                        .holders(sale.shard().table(), sale.id(), afterPosition, HOLDERS_PER_PAGE));
    }

    @Override
    public List<Waiter> waiting(SaleRef sale, String after, int units, int limit) {
        return shards
                .read(DatabaseId.of(sale), tx -> tx.rows(EntryRows.class).waiting(sale.id(), after, units, limit))
                .stream()
                .map(Entry::asWaiter)
                .toList();
    }

    @Override
    public long newEpoch(SaleRef sale, long above) {
        return shards.write(DatabaseId.of(sale), tx -> {
            SaleRows rows = tx.rows(SaleRows.class);
            long epoch = Math.max(lock(rows, sale).issuedEpoch(), above) + 1;
            rows.issueEpoch(sale.id(), epoch);
            return epoch;
        });
    }

    @Override
    public LedgerCounters enterEpoch(SaleRef sale, long epoch) {
        return shards.write(DatabaseId.of(sale), tx -> {
            SaleRows rows = tx.rows(SaleRows.class);
            rows.enterEpoch(sale.id(), epoch);
            return lock(rows, sale).counters();
        });
    }

    @Override
    public Adjustment.Verdict adjust(Adjustment adjustment) {
        return shards.write(DatabaseId.of(adjustment.sale()), tx -> {
            SaleRows rows = tx.rows(SaleRows.class);
            SaleRow sale = lock(rows, adjustment.sale());
            if (adjustment.number() == sale.adjustment()) {
                return verdict(sale.adjustmentApplied());
            }
            boolean taken = adjustment.takenInEpoch() != Adjustment.NOT_TAKEN;
            if (adjustment.number() < sale.adjustment() || (taken && adjustment.takenInEpoch() != sale.epoch())) {
                return Adjustment.Verdict.STALE;
            }
            boolean applied =
                    adjustment.delta() > 0 || (taken && sale.allocated() <= sale.stock() + adjustment.delta());
            rows.decideAdjustment(sale.id(), adjustment.number(), applied ? adjustment.delta() : 0, applied);
            return verdict(applied);
        });
    }

    @Override
    public boolean purgeShadow(SaleRef sale) {
        return shards.write(new DatabaseId(Lane.SHADOW, sale.shard().database()), tx -> {
            PurgeRows rows = tx.rows(PurgeRows.class);
            int deleted = rows.orders(sale.shard().table(), sale.id())
                    + rows.payments(sale.id())
                    + rows.refunds(sale.id())
                    + rows.codes(sale.id())
                    + rows.entries(sale.id());
            if (deleted == 0) {
                rows.sale(sale.id());
            }
            return deleted == 0;
        });
    }

    private static Adjustment.Verdict verdict(boolean applied) {
        return applied ? Adjustment.Verdict.APPLIED : Adjustment.Verdict.REFUSED;
    }

    private static SaleRow lock(SaleRows rows, SaleRef sale) {
        return rows.lock(sale.id()).orElseThrow(Ledger::notYetPut);
    }

    private static ProblemException notYetPut() {
        return Problem.unavailable("The sale has not reached the ledger yet.").raise();
    }
}
