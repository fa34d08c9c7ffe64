package dev.seckill.gateway.limit;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ticker;
import dev.seckill.common.id.Lane;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Throttles large pages of the sale list, because writing one takes an event loop as long as hundreds of refusals. */
@Component
public class LargePageLimiter {
    static final String NAME = "sale-list";
    private static final int LARGE_BYTES = 128 << 10;
    private static final double BYTES_PER_SECOND = 32 << 20;
    private static final Duration WAIT_MAX = Duration.ofSeconds(2);
    private static final Problem TOO_MANY = Problem.of(
            ErrorCode.RATE_LIMITED, "Too many large pages are being read. Try again, or ask for the default limit.");

    /** For each lane, the time in nanoseconds at which all the waiting pages will have been served. */
    private final Map<Lane, AtomicLong> freeAt;

    private final LimitMetrics metrics;
    private final Ticker ticker;

    LargePageLimiter(LimitMetrics metrics, Ticker ticker) {
        this.freeAt = Lane.each(lane -> new AtomicLong(ticker.read()));
        this.metrics = metrics;
        this.ticker = ticker;
    }

    /**
     * Builds the page once the throttle allows it. A page of the default length, which most buyers read, is never
     * delayed.
     */
    public <T> Mono<T> paced(Lane lane, int sales, int bytes, Supplier<T> page) {
        if (bytes <= LARGE_BYTES || sales <= PageRequest.FIRST.limit()) {
            return Mono.just(page.get());
        }
        long now = ticker.read();
        long cost = (long) (bytes * 1e9 / BYTES_PER_SECOND);
        long turn = requireNonNull(freeAt.get(lane))
                .getAndUpdate(free -> free - now > WAIT_MAX.toNanos() ? free : now + Math.max(0, free - now) + cost);
        if (turn - now > WAIT_MAX.toNanos()) {
            throw metrics.refuse(lane, NAME, TOO_MANY);
        }
        return Mono.delay(Duration.ofNanos(Math.max(0, turn - now))).map(due -> page.get());
    }
}
