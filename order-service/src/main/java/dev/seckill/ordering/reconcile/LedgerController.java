package dev.seckill.ordering.reconcile;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.audit.AuditFilter;
import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.Adjustment;
import dev.seckill.common.ledger.BuyerCancellation;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerHold;
import dev.seckill.common.ledger.LedgerSale;
import dev.seckill.common.ledger.LedgerTotals;
import dev.seckill.common.ledger.MoneyTotals;
import dev.seckill.common.ledger.PartHealth;
import dev.seckill.common.ledger.WaitingEntry;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.closing.SaleClosingMapper;
import dev.seckill.ordering.event.delivery.FailedEventMapper;
import dev.seckill.ordering.health.DatabaseHealthService;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.order.CancellationService;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.payment.PaymentMapper;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.sale.SaleRowCache;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.web.bind.annotation.RestController;

/** Serves the ledger API that the seckill service calls. */
@RestController
@CalledBy(Caller.Kind.SERVICE)
class LedgerController implements LedgerApi {
    private static final int HOLDERS_PER_PAGE = 10_000;

    private final OrderDatabases databases;

    private final DatabaseHealthService health;
    private final SaleRowCache saleRows;
    private final CancellationService cancellations;
    private final AuditMapper auditMapper;
    private final Clock clock;
    private final EntryMapper entryMapper;
    private final FailedEventMapper failedEventMapper;
    private final OrderMapper orderMapper;
    private final PaymentMapper paymentMapper;
    private final PurgeMapper purgeMapper;
    private final SaleClosingMapper saleClosingMapper;
    private final SaleMapper saleMapper;

    LedgerController(
            OrderDatabases databases,
            DatabaseHealthService health,
            SaleRowCache saleRows,
            CancellationService cancellations,
            AuditMapper auditMapper,
            Clock clock,
            EntryMapper entryMapper,
            FailedEventMapper failedEventMapper,
            OrderMapper orderMapper,
            PaymentMapper paymentMapper,
            PurgeMapper purgeMapper,
            SaleClosingMapper saleClosingMapper,
            SaleMapper saleMapper) {
        this.databases = databases;
        this.health = health;
        this.saleRows = saleRows;
        this.cancellations = cancellations;
        this.auditMapper = auditMapper;
        this.clock = clock;
        this.entryMapper = entryMapper;
        this.failedEventMapper = failedEventMapper;
        this.orderMapper = orderMapper;
        this.paymentMapper = paymentMapper;
        this.purgeMapper = purgeMapper;
        this.saleClosingMapper = saleClosingMapper;
        this.saleMapper = saleMapper;
    }

    @Override
    public List<Boolean> databasesUp() {
        return health.check(Lane.REAL).stream().map(PartHealth.UP::equals).toList();
    }

    @Override
    public List<PartHealth> databaseHealth(Lane lane) {
        return health.check(lane);
    }

    @Override
    public LedgerCounters put(LedgerSale sale) {
        SaleRef ref = sale.ref();
        Optional<SaleRow> known =
                databases.read(Workload.RECONCILER, DatabaseId.of(ref), () -> saleMapper.find(ref.id()));
        if (known.isPresent()
                && known.get().version() >= sale.version()
                && (known.get().title() != null || sale.title() == null)
                && (known.get().startsAt() != null || sale.startsAt() == null)) {
            return known.get().counters();
        }
        return change(ref, () -> {
            Optional<SaleRow> before = saleMapper.find(ref.id());
            if (before.isEmpty()) {
                saleMapper.add(List.of(sale), 0);
            } else if (before.get().version() < sale.version() && before.get().holdExpiry() && !sale.holdExpiry()) {
                // Nobody could pay while expiry was held, so each unpaid order gets its whole window again.
                Instant expiresAt = clock.instant().plusSeconds(sale.paymentWindowSeconds());
                orderMapper.renewWindows(
                        ref.shard().table(), ref.id(), expiresAt, expiresAt.plusSeconds(sale.paymentGraceSeconds()));
            }
            saleMapper.takeNewerTerms(sale);
            return lock(ref).counters();
        });
    }

    @Override
    public List<String> salesWithoutTitle(Lane lane) {
        return databases
                .readAll(Workload.BACKGROUND, lane, saleMapper::withoutTitle)
                .toList();
    }

    @Override
    public Map<String, Integer> unallocated(List<SaleRef> sales) {
        Map<String, Integer> units = new HashMap<>();
        sales.stream()
                .collect(groupingBy(DatabaseId::of, mapping(SaleRef::id, toList())))
                .forEach((database, ids) -> databases
                        .read(Workload.OPERATORS, database, () -> saleMapper.selectByIds(ids))
                        .forEach(sale -> units.put(sale.id(), sale.stock() - sale.allocated())));
        return units;
    }

    @Override
    public LedgerTotals totals(SaleRef sale) {
        return databases
                .read(
                        Workload.OPERATORS,
                        DatabaseId.of(sale),
                        () -> saleMapper.sums(sale.shard().table(), sale.id()))
                .orElseThrow(LedgerController::notYetPut)
                .totals();
    }

    @Override
    public List<MoneyTotals> money(SaleRef sale) {
        return databases.read(Workload.OPERATORS, DatabaseId.of(sale), () -> paymentMapper.money(sale.id()));
    }

    @Override
    public void close(SaleRef sale) {
        change(sale, () -> {
            saleClosingMapper.begin(sale.id());
            return sale;
        });
    }

    @Override
    public List<AuditLog> auditLog(Lane lane, String before, int limit, String operator, String action, String target) {
        return databases
                .readAll(
                        Workload.OPERATORS,
                        lane,
                        () -> auditMapper.newestFirst(new AuditFilter(operator, action, target), before, limit))
                .toList();
    }

    @Override
    public long failedEvents(Lane lane) {
        return databases
                .readAll(Workload.BACKGROUND, lane, () -> List.of(failedEventMapper.selectCount(null)))
                .mapToLong(Long::longValue)
                .sum();
    }

    @Override
    public List<LedgerHold> holders(SaleRef sale, long afterPosition) {
        return databases.read(
                Workload.RECONCILER,
                DatabaseId.of(sale),
                () -> saleMapper.holders(sale.shard().table(), sale.id(), afterPosition, HOLDERS_PER_PAGE));
    }

    @Override
    public List<WaitingEntry> waiting(SaleRef sale, String after, int units, int limit) {
        return databases
                .read(
                        Workload.RECONCILER,
                        DatabaseId.of(sale),
                        () -> entryMapper.waiting(sale.id(), after, units, limit))
                .stream()
                .map(Entry::asWaiter)
                .toList();
    }

    @Override
    public long newEpoch(SaleRef sale, long above) {
        return change(sale, () -> {
            long epoch = Math.max(lock(sale).issuedEpoch(), above) + 1;
            saleMapper.issueEpoch(sale.id(), epoch);
            return epoch;
        });
    }

    @Override
    public LedgerCounters enterEpoch(SaleRef sale, long epoch) {
        return change(sale, () -> {
            saleMapper.enterEpoch(sale.id(), epoch);
            return lock(sale).counters();
        });
    }

    @Override
    public Adjustment.Verdict adjust(Adjustment adjustment) {
        return change(adjustment.sale(), () -> {
            SaleRow sale = lock(adjustment.sale());
            if (adjustment.number() == sale.adjustment()) {
                return verdict(sale.adjustmentApplied());
            }
            boolean taken = adjustment.takenInEpoch() != Adjustment.NOT_TAKEN;
            if (adjustment.number() < sale.adjustment() || (taken && adjustment.takenInEpoch() != sale.epoch())) {
                return Adjustment.Verdict.STALE;
            }
            boolean applied =
                    adjustment.delta() > 0 || (taken && sale.allocated() <= sale.stock() + adjustment.delta());
            saleMapper.decideAdjustment(sale.id(), adjustment.number(), applied ? adjustment.delta() : 0, applied);
            return verdict(applied);
        });
    }

    @Override
    public boolean purgeShadow(SaleRef sale) {
        return change(sale.in(Lane.SHADOW), () -> {
            int deleted = sale.campaign()
                            .map(campaign -> purgeMapper.campaignOrders(campaign.id(), sale.id()))
                            .orElse(0)
                    + purgeMapper.orders(sale.shard().table(), sale.id())
                    + purgeMapper.payments(sale.id())
                    + purgeMapper.removedPayments(sale.id())
                    + purgeMapper.attempts(sale.id())
                    + purgeMapper.refunds(sale.id())
                    + purgeMapper.codes(sale.id())
                    + purgeMapper.entries(sale.id())
                    + purgeMapper.undeliveredBatches(sale.id())
                    + purgeMapper.eventBatches(sale.id())
                    + purgeMapper.failedEvents(sale.id());
            if (deleted == 0) {
                purgeMapper.sale(sale.id());
            }
            return deleted == 0;
        });
    }

    @Override
    public int cancelUnpaid(BuyerCancellation request) {
        var operator = new Caller(Caller.Kind.OPERATOR, request.lane(), request.operator(), Set.of());
        return cancellations.cancelUnpaid(operator, request.buyerId(), request.reason());
    }

    @CanIgnoreReturnValue
    private <T> T change(SaleRef sale, Supplier<T> work) {
        T result = databases.write(Workload.RECONCILER, DatabaseId.of(sale), work);
        saleRows.forget(DatabaseId.of(sale), sale.id());
        return result;
    }

    private static Adjustment.Verdict verdict(boolean applied) {
        return applied ? Adjustment.Verdict.APPLIED : Adjustment.Verdict.REFUSED;
    }

    private SaleRow lock(SaleRef sale) {
        return saleMapper.lock(sale.id()).orElseThrow(LedgerController::notYetPut);
    }

    private static ProblemException notYetPut() {
        return Problem.unavailable("The sale has not reached the ledger yet.").toException();
    }
}
