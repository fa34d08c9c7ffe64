package dev.seckill.common.scheduling;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.springframework.context.SmartLifecycle;

/** Runs a service's workers from before its port opens until after its last request has been answered. */
public final class BackgroundWorkers implements SmartLifecycle {
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

    /** This phase is above those of the store clients and below the web server's. */
    static final int PHASE = 1000;

    private final List<BackgroundWorker> workers = new CopyOnWriteArrayList<>();
    private volatile boolean running;

    /** The task runs at the start, then after each delay or wake-up, and again within a second if it fails. */
    @CanIgnoreReturnValue
    public BackgroundWorker add(Duration delay, String name, Runnable task) {
        var worker = new BackgroundWorker(name, delay, task);
        workers.add(worker);
        return worker;
    }

    /** Adds a worker for each lane, so that a failure in one lane never holds up the other. */
    public Map<Lane, BackgroundWorker> addForEachLane(Duration delay, String name, Consumer<Lane> task) {
        return Lane.each(lane -> add(delay, name + "-" + lane.label(), () -> task.accept(lane)));
    }

    @Override
    public void start() {
        running = true;
        workers.forEach(BackgroundWorker::start);
    }

    @Override
    public void stop() {
        workers.forEach(BackgroundWorker::askToStop);
        Stopwatch waited = Stopwatch.createStarted();
        workers.forEach(worker -> worker.awaitStop(STOP_TIMEOUT.minus(waited.elapsed())));
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
