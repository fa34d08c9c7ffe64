package dev.seckill.selling.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import dev.seckill.selling.sale.SaleVersion;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.stock.Stirrings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;

/** Runs the reconciler over the sales that are not closed, so that whatever a crash left undone gets done. */
@Component
class Sweep {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration QUIET_INTERVAL_MIN = Duration.ofSeconds(3);
    private static final int QUIET_LOOKS_PER_SECOND = 10;
    private static final int LOOKS_AT_ONCE_PER_DATABASE = 4;

    private final Sales sales;
    private final Reconciler reconciler;
    private final Stirrings.Watcher stirred;
    private final Map<Lane, Map<String, Watch>> watches = Lane.each(lane -> new HashMap<>());

    /** Apart for each lane and order database, so that one that is down cannot take the turns of the others. */
    private final Map<Map.Entry<Lane, Integer>, Semaphore> turns = new ConcurrentHashMap<>();

    Sweep(Sales sales, Reconciler reconciler, Stirrings stirrings, Loops loops) {
        this.sales = sales;
        this.reconciler = reconciler;
        this.stirred = stirrings.watch();
        loops.inEachLane(INTERVAL, "sweep", this::sweep);
    }

    private void sweep(Lane lane) {
        List<SaleVersion> unclosed = sales.unclosed(lane);
        Map<String, Watch> watched = requireNonNull(watches.get(lane));
        watched.keySet().retainAll(unclosed.stream().map(SaleVersion::id).collect(toSet()));
        stirred.take(lane).stream()
                .map(sale -> watched.get(sale.id()))
                .filter(Objects::nonNull)
                .forEach(Watch::stir);
        Duration quietInterval = QUIET_INTERVAL_MIN.plusSeconds(unclosed.size() / QUIET_LOOKS_PER_SECOND);
        for (SaleVersion sale : unclosed) {
            Watch watch = watched.computeIfAbsent(sale.id(), id -> new Watch(lane.label() + " sale " + id));
            watch.begin(sale.version(), quietInterval)
                    .ifPresent(depth -> Thread.startVirtualThread(() -> look(lane, sale, watch, depth)));
        }
    }

    private void look(Lane lane, SaleVersion sale, Watch watch, Reconciler.Depth depth) {
        Semaphore turn = turns.computeIfAbsent(
                Map.entry(lane, sale.shardDatabase()), key -> new Semaphore(LOOKS_AT_ONCE_PER_DATABASE, true));
        turn.acquireUninterruptibly();
        try {
            reconciler
                    .tryToReconcile(lane, sale.id(), depth, Duration.ZERO)
                    .ifPresentOrElse(findings -> watch.found(depth, findings), watch::skipped);
        } catch (Throwable failure) {
            watch.failed(failure);
        } finally {
            turn.release();
        }
    }
}
