package dev.seckill.gateway.limit;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Limits the proxied requests in flight, separately for each lane, kind of caller and order database. */
@Component
public class ProxyConcurrencyLimiter {
    static final String NAME = "pool";
    private static final int REQUESTS_MAX = 256;
    private static final Problem FULL =
            Problem.of(ErrorCode.UNAVAILABLE, "Too many requests like this one are waiting for an answer. Try again.");

    private final Map<Share, Semaphore> shares = new ConcurrentHashMap<>();
    private final LimitMetrics metrics;

    private record Share(
            Lane lane, Caller.Kind kind, @Nullable Integer database) {}

    ProxyConcurrencyLimiter(LimitMetrics metrics) {
        this.metrics = metrics;
    }

    /** Runs the request within its concurrency limit. The database is null if the request concerns no known sale. */
    public Mono<Void> within(Caller caller, @Nullable Integer database, Supplier<Mono<Void>> request) {
        Semaphore share = shares.computeIfAbsent(
                new Share(caller.lane(), caller.kind(), database), first -> new Semaphore(REQUESTS_MAX));
        return Mono.using(
                () -> {
                    if (!share.tryAcquire()) {
                        throw metrics.refuse(caller.lane(), NAME, FULL);
                    }
                    return share;
                },
                taken -> request.get(),
                Semaphore::release);
    }
}
