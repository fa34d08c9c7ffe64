package dev.seckill.gateway.metrics;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.seckill.common.id.Lane;
import dev.seckill.gateway.http.Reply;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Times the requests that go on to a service. A refusal is only counted, because timing it would cost as much as making it. */
@Component
public class ReplyMetrics {
    private final MeterRegistry meters;

    /** Timers are cached here because Micrometer's own lookup builds and sorts the tags on every call. */
    private final Map<Series, Timer> timers = new ConcurrentHashMap<>();

    private record Series(Lane lane, String route, int statusClass) {}

    ReplyMetrics(MeterRegistry meters) {
        this.meters = meters;
    }

    public CompletableFuture<Reply> timed(Lane lane, String route, Supplier<CompletableFuture<Reply>> call) {
        long start = System.nanoTime();
        return call.get().thenApply(reply -> {
            observe(lane, route, reply.status(), start);
            return reply;
        });
    }

    public void observe(Lane lane, String route, int status, long startNanos) {
        timers.computeIfAbsent(new Series(lane, route, status / 100), this::register)
                .record(System.nanoTime() - startNanos, NANOSECONDS);
    }

    private Timer register(Series series) {
        return Timer.builder("seckill.reply")
                .description("Until a forwarded request was answered.")
                .tags("lane", series.lane().label(), "route", series.route(), "status", series.statusClass() + "xx")
                .register(meters);
    }
}
