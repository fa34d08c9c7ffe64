package dev.seckill.selling.sale;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.redisson.client.RedisTimeoutException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.dao.QueryTimeoutException;

/**
 * Repeats a step of a sale's creation that has timed out. The timeouts are short for the sake of buyers, and a service that has just
 * started on a busy machine can miss them while it loads its classes. A store that refuses the connection is still reported at once.
 */
public final class TimeoutRetry {
    private static final RetryTemplate RETRIES = new RetryTemplate(RetryPolicy.builder()
            .includes(List.of(
                    TimeoutException.class,
                    HttpTimeoutException.class,
                    // The JDK's HTTP client reports some of its timeouts as a cancelled call.
                    CancellationException.class,
                    QueryTimeoutException.class,
                    RedisTimeoutException.class))
            .maxRetries(Long.MAX_VALUE)
            .delay(Duration.ofMillis(200))
            // Two steps and their last attempts must fit in the 30 s for which the gateway waits.
            .timeout(Duration.ofSeconds(10))
            .build());

    private TimeoutRetry() {}

    /** The step must be safe to repeat. */
    @CanIgnoreReturnValue
    public static <T> T call(Supplier<T> step) {
        return RETRIES.invoke(step);
    }
}
