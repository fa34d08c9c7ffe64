package dev.seckill.common.loop;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.springframework.context.SmartLifecycle;

/** Runs a service's loops from before its port opens until after its last request has been answered. */
public final class Loops implements SmartLifecycle {
    private static final Duration STOP_WAIT = Duration.ofSeconds(5);

    /** Above the store clients' phases and below the web server's. */
    private static final int PHASE = 1000;

    private final List<Loop> loops = new CopyOnWriteArrayList<>();
    private volatile boolean running;

    @CanIgnoreReturnValue
    public Loop every(Duration rest, String name, Runnable pass) {
        var loop = new Loop(name, rest, pass);
        loops.add(loop);
        return loop;
    }

    /** A loop for each lane, so that trouble in one never holds up the other. */
    public void inEachLane(Duration rest, String name, Consumer<Lane> pass) {
        for (Lane lane : Lane.values()) {
            every(rest, name + "-" + lane.label(), () -> pass.accept(lane));
        }
    }

    @Override
    public void start() {
        running = true;
        loops.forEach(Loop::start);
    }

    @Override
    public void stop() {
        loops.forEach(Loop::askToStop);
        Instant deadline = Instant.now().plus(STOP_WAIT);
        loops.forEach(loop -> loop.awaitStop(deadline));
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
