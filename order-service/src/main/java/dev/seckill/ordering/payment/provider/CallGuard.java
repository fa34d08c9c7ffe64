package dev.seckill.ordering.payment.provider;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.ordering.payment.provider.ProviderException.Kind;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import io.github.resilience4j.ratelimiter.RequestNotPermitted;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Keeps one provider's trouble from spreading. Each of its endpoints has a rate limit and a bound on the calls in flight, so that a crowd
 * of new payments leaves room for closes and refunds. They share a circuit breaker.
 */
public final class CallGuard {
    /** The waiting buyers of all three providers together take well under half of the gateway's 256 requests in flight. */
    private static final int CALLS_IN_FLIGHT_MAX = 32;

    private static final Duration WAIT_FOR_TURN_MAX = Duration.ofSeconds(2);

    private final String provider;
    private final RateLimiterRegistry rateLimiters;
    private final BulkheadRegistry bulkheads = BulkheadRegistry.of(
            BulkheadConfig.custom().maxConcurrentCalls(CALLS_IN_FLIGHT_MAX).build());
    private final CircuitBreaker breaker;
    private final Meter.MeterProvider<Counter> calls;

    public CallGuard(String provider, int callsPerSecond, MeterRegistry meters) {
        this.provider = provider;
        // One permit for each short period spaces the calls evenly. A whole second's permits at once could be counted
        // as twice the rate.
        this.rateLimiters = RateLimiterRegistry.of(RateLimiterConfig.custom()
                .limitForPeriod(1)
                .limitRefreshPeriod(Duration.ofSeconds(1).dividedBy(callsPerSecond))
                .timeoutDuration(WAIT_FOR_TURN_MAX)
                .build());
        this.breaker = CircuitBreaker.of(
                provider,
                CircuitBreakerConfig.custom()
                        .slidingWindowSize(20)
                        .minimumNumberOfCalls(10)
                        .waitDurationInOpenState(Duration.ofSeconds(5))
                        .permittedNumberOfCallsInHalfOpenState(2)
                        .recordException(
                                failure -> failure instanceof ProviderException e && e.kind() == Kind.UNAVAILABLE)
                        .build());
        this.calls = Counter.builder("seckill.provider.calls")
                .description("Calls to payment providers, by endpoint and outcome.")
                .tag("provider", provider)
                .withRegistry(meters);
        // An alert on a rate needs the series to exist before the first failure.
        Stream.of("OK", Kind.UNAVAILABLE.name())
                .forEach(outcome -> calls.withTags("endpoint", "start", "outcome", outcome));
    }

    @CanIgnoreReturnValue
    public <T> T call(String endpoint, Supplier<T> call) {
        try {
            T result = guarded(endpoint, call);
            calls.withTags("endpoint", endpoint, "outcome", "OK").increment();
            return result;
        } catch (ProviderException e) {
            calls.withTags("endpoint", endpoint, "outcome", e.kind().name()).increment();
            throw e;
        }
    }

    private <T> T guarded(String endpoint, Supplier<T> call) {
        try {
            return Bulkhead.decorateSupplier(
                            bulkheads.bulkhead(endpoint),
                            RateLimiter.decorateSupplier(
                                    rateLimiters.rateLimiter(endpoint), breaker.decorateSupplier(call)))
                    .get();
        } catch (BulkheadFullException | RequestNotPermitted e) {
            throw new ProviderException(Kind.BUSY, "Too many calls are waiting for " + provider + ".");
        } catch (CallNotPermittedException e) {
            throw new ProviderException(Kind.BUSY, "The last calls to " + provider + " have failed.");
        }
    }
}
