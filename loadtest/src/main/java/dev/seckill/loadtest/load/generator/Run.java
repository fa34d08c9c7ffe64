package dev.seckill.loadtest.load.generator;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.seckill.launcher.LauncherException;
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
final class Run implements Connection.Listener {
    private static final long TICK_MILLIS = 1;
    private static final long SWEEP_MILLIS = 100;
    private static final long REDIAL_MILLIS = 100;

    private final LoadGenerator settings;
    private final Claims claims;
    private final Arrivals arrivals;
    private final EventLoop loop;
    private final Dialer dialer;
    private final Tally tally;
    private final Set<Connection> open = new HashSet<>();
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final CompletableFuture<Measurements> result = new CompletableFuture<>();

    private boolean started;
    private long startNanos;
    private long lastTick;
    private long next;
    private long underWay;

    Run(LoadGenerator settings, Claims claims, Arrivals arrivals, Consumer<Second> listener, EventLoop loop) {
        this.settings = settings;
        this.claims = claims;
        this.arrivals = arrivals;
        this.loop = loop;
        this.dialer = new Dialer(claims.endpoint(), loop);
        this.tally = new Tally(arrivals, listener);
    }

    /** The clock starts when every connection is open. */
    CompletableFuture<Measurements> start() {
        for (int i = 0; i < settings.connections(); i++) {
            loop.execute(this::dial);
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
    public void finished(String outcome, long dueAt) {
        underWay--;
        tally.record(outcome, now() - dueAt);
    }

    @Override
    public void closed(Connection connection) {
        open.remove(connection);
        idle.remove(connection);
        dial();
    }

    private void dial() {
        if (!result.isDone()) {
            dialer.dial(this::opened, this::failedToOpen);
        }
    }

    private void opened(Channel channel) {
        Connection connection = new Connection(channel, this);
        channel.pipeline().addLast(connection);
        open.add(connection);
        free(connection);
        if (!started && open.size() == settings.connections()) {
            started = true;
            tally.begin();
            startNanos = System.nanoTime();
            every(TICK_MILLIS, this::tick);
            every(SWEEP_MILLIS, this::giveUpOnSilentConnections);
        }
    }

    private void failedToOpen(Throwable cause) {
        if (!started) {
            result.completeExceptionally(new LauncherException(
                    "Cannot open %d connections to %s: %s"
                            .formatted(settings.connections(), claims.endpoint(), cause.getMessage()),
                    cause));
        } else if (!result.isDone()) {
            loop.schedule(this::dial, REDIAL_MILLIS, MILLISECONDS);
        }
    }

    private void tick() {
        long now = now();
        tally.tick(lastTick, now);
        lastTick = now;
        dropWhatIsOverdue(now);
        sendWhatIsDue(now);
        if (underWay == 0 && arrivals.dueAt(next, now) == Arrivals.NEVER) {
            result.complete(tally.end(now));
        }
    }

    private void sendWhatIsDue(long now) {
        while (!idle.isEmpty()) {
            long dueAt = arrivals.dueAt(next, now);
            if (dueAt > now) {
                return;
            }
            next++;
            underWay++;
            tally.sent(now - dueAt);
            idle.pop().send(claims, dueAt, now);
        }
    }

    private void dropWhatIsOverdue(long now) {
        long limit = now - settings.timeout().toNanos();
        for (long dueAt = arrivals.dueAt(next, now); dueAt < limit; dueAt = arrivals.dueAt(++next, now)) {
            tally.record(Outcomes.NOT_SENT, now - dueAt);
        }
    }

    private void giveUpOnSilentConnections() {
        long limit = now() - settings.timeout().toNanos();
        List.copyOf(open).forEach(connection -> connection.giveUpIfSentBefore(limit));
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
