package dev.seckill.common.problem;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Throwables;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** A store or another service gave no answer. What was asked of it may or may not have happened. */
public final class StoreUnavailable extends RuntimeException {
    private final String part;

    public StoreUnavailable(String part, Throwable cause) {
        super(part + " is not answering: " + Throwables.getRootCause(cause), cause);
        this.part = part;
    }

    public Problem problem() {
        return Problem.unavailable(part + " is not answering.");
    }

    /** The future's value, if it comes in time. */
    public static <T> T await(String part, Future<T> answer, Duration limit) {
        try {
            return answer.get(limit.toNanos(), NANOSECONDS);
        } catch (ExecutionException | TimeoutException | CancellationException e) {
            throw new StoreUnavailable(part, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreUnavailable(part, e);
        }
    }
}
