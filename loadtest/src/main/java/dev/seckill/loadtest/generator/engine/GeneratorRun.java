package dev.seckill.loadtest.generator.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.generator.engine.Connection.Arrival;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One run of the generator. All of it happens on one event loop, so nothing here is locked. */
@SuppressWarnings("FutureReturnValueIgnored") // Timers end with the loop, and a fault in a tick fails the result.
final class GeneratorRun implements Connection.Listener {
    private static final long TICK_MILLIS = 1;
    private static final long SWEEP_MILLIS = 100;
    private static final long RECONNECT_MILLIS = 100;

    /** A session whose next request has been ready to send since the given time. */
    private record Resumed(Arrival arrival, long since) {}

    private final LoadGenerator settings;
    private final Workload workload;
    private final Arrivals arrivals;
    private final EventLoop loop;
    private final Connector connector;
    private final RunStatistics statistics;
    private final Set<Connection> open = new HashSet<>();
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final Deque<Resumed> resumed = new ArrayDeque<>();
    private final CompletableFuture<Measurements> result = new CompletableFuture<>();

    private boolean started;
    private long startNanos;
    private long lastTick;
    private long next;
    private long underWay;

    GeneratorRun(
            LoadGenerator settings,
            Workload workload,
            Arrivals arrivals,
            Consumer<SecondStatistics> listener,
            EventLoop loop) {
        this.settings = settings;
        this.workload = workload;
        this.arrivals = arrivals;
        this.loop = loop;
        this.connector = new Connector(workload.endpoint(), loop);
        this.statistics = new RunStatistics(arrivals, listener);
    }

    /** The clock starts when every connection is open. */
    CompletableFuture<Measurements> start() {
        for (int i = 0; i < settings.connections(); i++) {
            loop.execute(this::connect);
        }
        return result;
    }

    @Override
    public void free(Connection connection) {
        idle.push(connection);
        if (started) {
            sendWhatIsDue(now());
        }
    }

    @Override
    public void answered(Arrival arrival, Response response) {
        String outcome = arrival.session().answered(response);
        if (outcome != null) {
            finish(arrival, outcome);
        } else if (arrival.session().pause().isZero()) {
            resume(arrival);
        } else {
            loop.schedule(() -> resume(arrival), arrival.session().pause().toMillis(), MILLISECONDS);
        }
    }

    @Override
    public void unanswered(Arrival arrival, String outcome) {
        arrival.session().unanswered(outcome);
        finish(arrival, outcome);
    }

    @Override
    public void closed(Connection connection) {
        open.remove(connection);
        idle.remove(connection);
        connect();
    }

    private void resume(Arrival arrival) {
        resumed.add(new Resumed(arrival, now()));
    }

    private void finish(Arrival arrival, String outcome) {
        underWay--;
        statistics.record(outcome, now() - arrival.dueAt());
    }

    private void connect() {
        if (!result.isDone()) {
            connector.connect(this::opened, this::failedToOpen);
        }
    }

    private void opened(Channel channel) {
        Connection connection = new Connection(channel, this);
        channel.pipeline().addLast(connection);
        open.add(connection);
        free(connection);
        if (!started && open.size() == settings.connections()) {
            started = true;
            statistics.begin();
            startNanos = System.nanoTime();
            every(TICK_MILLIS, this::tick);
            every(SWEEP_MILLIS, this::giveUpOnSilentConnections);
        }
    }

    private void failedToOpen(Throwable cause) {
        if (!started) {
            result.completeExceptionally(new LauncherException(
                    "Cannot open %d connections to %s: %s"
                            .formatted(settings.connections(), workload.endpoint(), cause.getMessage()),
                    cause));
        } else if (!result.isDone()) {
            loop.schedule(this::connect, RECONNECT_MILLIS, MILLISECONDS);
        }
    }

    private void tick() {
        long now = now();
        statistics.tick(lastTick, now);
        lastTick = now;
        dropWhatIsOverdue(now);
        sendWhatIsDue(now);
        if (underWay == 0 && arrivals.dueAt(next, now) == Arrivals.NEVER) {
            result.complete(statistics.end(startNanos, now));
        }
    }

    private void sendWhatIsDue(long now) {
        while (!idle.isEmpty() && !resumed.isEmpty()) {
            idle.pop().send(resumed.remove().arrival(), now);
        }
        // A paused session still counts against the connections. Otherwise closed-loop load would start sessions
        // without limit.
        while (!idle.isEmpty() && underWay < settings.connections()) {
            long dueAt = arrivals.dueAt(next, now);
            if (dueAt > now) {
                return;
            }
            next++;
            underWay++;
            statistics.sent(now - dueAt);
            idle.pop().send(new Arrival(workload.nextSession(), dueAt), now);
        }
    }

    private void dropWhatIsOverdue(long now) {
        long limit = now - settings.timeout().toNanos();
        while (!resumed.isEmpty() && resumed.element().since() < limit) {
            unanswered(resumed.remove().arrival(), Outcomes.NOT_SENT);
        }
        for (long dueAt = arrivals.dueAt(next, now); dueAt < limit; dueAt = arrivals.dueAt(++next, now)) {
            statistics.record(Outcomes.NOT_SENT, now - dueAt);
        }
    }

    private void giveUpOnSilentConnections() {
        long limit = now() - settings.timeout().toNanos();
        List.copyOf(open).forEach(connection -> connection.giveUpIfDueBefore(limit));
    }

    private void every(long millis, Runnable work) {
        Runnable guarded = () -> {
            try {
                if (!result.isDone()) {
                    work.run();
                }
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        };
        loop.scheduleWithFixedDelay(guarded, 0, millis, MILLISECONDS);
    }

    private long now() {
        return System.nanoTime() - startNanos;
    }
}
