package dev.seckill.selling.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.ledger.BuyerInSale;
import dev.seckill.common.ledger.BuyerLedgerApi;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.blacklist.BanEraser;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import dev.seckill.selling.reconcile.SaleLockService;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Erases a buyer from the ledger, Redis and the catalogue. It stores its plan first, so that any instance can finish it after a crash. */
@Service
class ErasureService implements PerLaneTask {

    private static final Duration LOCK_WAIT_MAX = Duration.ofSeconds(20);

    /** A buyer who goes on buying meanwhile is looked for this many times. */
    private static final int ROUNDS_MAX = 3;

    private final CatalogueDatabase catalogue;
    private final ErasureMapper mapper;
    private final BuyerLocator locator;
    private final BuyerLedgerApi ledger;
    private final HoldEraser holds;
    private final BanEraser bans;
    private final SaleLockService locks;
    private final AuditService audit;
    private final Clock clock;
    private final Meter.MeterProvider<Counter> finished;

    /** The counts are of this request alone, so a repeat has none. */
    record Erased(int orders, int entries, boolean banKept) {}

    ErasureService(
            CatalogueDatabase catalogue,
            ErasureMapper mapper,
            BuyerLocator locator,
            BuyerLedgerApi ledger,
            HoldEraser holds,
            BanEraser bans,
            SaleLockService locks,
            AuditService audit,
            Clock clock,
            MeterRegistry meters) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.locator = locator;
        this.ledger = ledger;
        this.holds = holds;
        this.bans = bans;
        this.locks = locks;
        this.audit = audit;
        this.clock = clock;
        this.finished = Counter.builder("seckill.erasures")
                .description("Erasures of a buyer that were finished.")
                .withRegistry(meters);
    }

    Erased erase(Caller operator, String buyerId) {
        return locks.holding(
                        operator.lane(),
                        lockOf(buyerId),
                        LOCK_WAIT_MAX,
                        () -> finish(operator.lane(), operator.subject(), buyerId))
                .orElseThrow(() ->
                        Problem.unavailable("This buyer is still being erased.").toException());
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(5);
    }

    @Override
    public void run(Lane lane) {
        for (String buyerId : catalogue.in(lane, mapper::unfinished)) {
            var unused = locks.holding(
                    lane,
                    lockOf(buyerId),
                    Duration.ZERO,
                    () -> catalogue
                            .in(lane, () -> mapper.find(buyerId))
                            .map(begun -> finish(lane, begun.operator(), buyerId)));
        }
    }

    private Erased finish(Lane lane, String operator, String buyerId) {
        List<BuyerInSale> done = new ArrayList<>();
        catalogue
                .in(lane, () -> mapper.find(buyerId))
                .ifPresent(begun -> done.addAll(carryOut(lane, List.of(Json.read(begun.plan(), BuyerInSale[].class)))));
        for (int round = 0; ; round++) {
            List<BuyerInSale> plan = BuyerLocator.lanesOf(lane).stream()
                    .flatMap(each -> locator.find(each, buyerId).stream())
                    .toList();
            Optional<BuyerInSale> blocked = plan.stream()
                    .filter(part -> part.obstacle() != null && !isForced(lane, part))
                    .findFirst();
            if (blocked.isPresent() || (round == ROUNDS_MAX && !plan.isEmpty())) {
                catalogue.in(lane, () -> mapper.delete(buyerId));
                throw Problem.wrongState(blocked.map(part -> "The buyer has " + part.obstacle() + " in sale "
                                + part.sale().id() + ". Settle it first.")
                        .orElse("The buyer is still buying. Close their account first."));
            }
            catalogue.in(
                    lane,
                    () -> mapper.put(new ErasureMapper.Row(buyerId, operator, Json.write(plan)), clock.instant()));
            if (plan.isEmpty()) {
                return conclude(lane, operator, buyerId, done);
            }
            done.addAll(carryOut(lane, plan));
        }
    }

    /** Returns the parts that were erased. One in which an obstacle has come up is left for the next round to report. */
    private List<BuyerInSale> carryOut(Lane lane, List<BuyerInSale> plan) {
        List<BuyerInSale> erased = new ArrayList<>();
        for (BuyerInSale part : plan) {
            if (eraseFromSale(part, isForced(lane, part))) {
                erased.add(part);
                for (Long cursor = part.orders().isEmpty() ? null : 0L; cursor != null; ) {
                    cursor = ledger.eraseEvents(part, cursor).next();
                }
            }
        }
        return erased;
    }

    /** The sale's lock keeps the reconciler from taking the moment between the two stores for drift. */
    private boolean eraseFromSale(BuyerInSale part, boolean force) {
        return locks.holding(part.sale().lane(), part.sale().id(), LOCK_WAIT_MAX, () -> {
                    boolean erased = ledger.erase(part, force);
                    if (erased) {
                        holds.erase(part);
                    }
                    return erased;
                })
                .orElseThrow(() -> Problem.unavailable("A reconciler is still at work on a sale of this buyer's.")
                        .toException());
    }

    private Erased conclude(Lane lane, String operator, String buyerId, List<BuyerInSale> done) {
        boolean banKept = false;
        for (Lane each : BuyerLocator.lanesOf(lane)) {
            banKept |= bans.erase(each, buyerId);
        }
        var erased = new Erased(
                done.stream().mapToInt(part -> part.orders().size()).sum(),
                done.stream().mapToInt(BuyerInSale::entries).sum(),
                banKept);
        catalogue.inTransaction(lane, () -> {
            audit.addToTransaction(operator, "buyer.erase", "", erased);
            return mapper.delete(buyerId);
        });
        finished.withTags("lane", lane.label()).increment();
        return erased;
    }

    /** An order in a rehearsal owes nobody anything, so it does not hold up a real buyer's erasure. */
    private static boolean isForced(Lane caller, BuyerInSale part) {
        return part.sale().lane() != caller;
    }

    /** The lock's name is a key in Redis, so it must not hold the id. */
    private static String lockOf(String buyerId) {
        return "erasure:" + Hashing.sha256().hashString(buyerId, UTF_8);
    }
}
