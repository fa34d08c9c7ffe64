package dev.seckill.selling.reconcile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.sale.SaleVersion;
import dev.seckill.selling.stock.ActiveSaleTracker;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;

/** Runs the reconciler over the sales that are not closed, so that any work that a crash interrupted is completed. */
@Component
class ReconcileTask implements PerLaneTask {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration QUIET_INTERVAL_MIN = Duration.ofSeconds(3);
    private static final int IDLE_CHECKS_PER_SECOND = 10;
    private static final int HOLDERS_INTERVAL_SECONDS_MIN = 10;
    private static final int HOLDER_CHECKS_PER_SECOND = 2;
    private static final int BUSY_CHECKS_PER_RUN = 10;
    private static final int CHECKS_AT_ONCE_PER_DATABASE = 4;

    /** A change to thousands of sales is taken in parts of this size, so that a busy sale's check never waits behind them all. */
    private static final int WAITING_MAX_PER_DATABASE = 100;

    private final SaleService sales;
    private final Reconciler reconciler;
    private final ActiveSaleTracker.Subscription active;
    private final Clock clock;
    private final Map<Lane, Map<String, ReconcileSchedule>> schedules = Lane.each(lane -> new HashMap<>());

    /** Each lane and order database has its own permits, so that one that is down cannot use up those of the others. */
    private final Map<Map.Entry<Lane, Integer>, Semaphore> permits = new ConcurrentHashMap<>();

    ReconcileTask(SaleService sales, Reconciler reconciler, ActiveSaleTracker activeSales, Clock clock) {
        this.sales = sales;
        this.reconciler = reconciler;
        this.clock = clock;
        this.active = activeSales.subscribe();
    }

    @Override
    public Duration delay() {
        return INTERVAL;
    }

    @Override
    public void run(Lane lane) {
        List<SaleVersion> unclosed = sales.toReconcile(lane);
        Map<String, ReconcileSchedule> ofLane = requireNonNull(schedules.get(lane));
        ofLane.keySet().retainAll(unclosed.stream().map(SaleVersion::id).collect(toSet()));
        Set<String> busy =
                active.take(lane, BUSY_CHECKS_PER_RUN).stream().map(SaleRef::id).collect(toSet());
        busy.stream().map(ofLane::get).filter(Objects::nonNull).forEach(ReconcileSchedule::markActive);
        Duration quietInterval = QUIET_INTERVAL_MIN.plusSeconds(unclosed.size() / IDLE_CHECKS_PER_SECOND);
        Duration holdersInterval =
                Duration.ofSeconds(Math.max(HOLDERS_INTERVAL_SECONDS_MIN, unclosed.size() / HOLDER_CHECKS_PER_SECOND));
        Map<Semaphore, Integer> waiting = new HashMap<>();
        for (SaleVersion sale : unclosed) {
            ReconcileSchedule schedule =
                    ofLane.computeIfAbsent(sale.id(), id -> new ReconcileSchedule(lane.label() + " sale " + id, clock));
            Semaphore permit = permits.computeIfAbsent(
                    Map.entry(lane, sale.shardDatabase()), key -> new Semaphore(CHECKS_AT_ONCE_PER_DATABASE, true));
            if (waiting.computeIfAbsent(permit, Semaphore::getQueueLength) < WAITING_MAX_PER_DATABASE
                    || busy.contains(sale.id())
                    || schedule.isPastDeadline()) {
                schedule.begin(sale.version(), quietInterval, holdersInterval).ifPresent(depth -> {
                    waiting.merge(permit, 1, Integer::sum);
                    Thread.startVirtualThread(() -> reconcile(lane, sale, schedule, depth, permit));
                });
            }
        }
    }

    private void reconcile(
            Lane lane, SaleVersion sale, ReconcileSchedule schedule, Reconciler.Depth depth, Semaphore permit) {
        permit.acquireUninterruptibly();
        try {
            reconciler
                    .tryToReconcile(lane, sale.id(), depth, Duration.ZERO)
                    .ifPresentOrElse(
                            findings -> {
                                schedule.found(depth, findings);
                                if (findings.totals() != null
                                        && !findings.totals().agree()) {
                                    active.add(findings.sale().ref());
                                }
                            },
                            schedule::skipped);
        } catch (Throwable failure) {
            schedule.failed(failure);
        } finally {
            permit.release();
        }
    }
}
