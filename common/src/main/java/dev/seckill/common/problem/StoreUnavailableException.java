package dev.seckill.common.problem;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.base.Throwables;
import com.google.common.base.VerifyException;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** A store or another service gave no answer. What was asked of it may or may not have happened. */
public final class StoreUnavailableException extends RuntimeException {
    private final String part;

    public StoreUnavailableException(String part, Throwable cause) {
        super(part + " is not answering: " + Throwables.getRootCause(cause), cause);
        this.part = part;
    }

    /** Returns a 503, or a 500 if what failed was this program and not the store. */
    public Problem problem() {
        return isBug() ? Problem.of(ErrorCode.INTERNAL_ERROR) : Problem.unavailable(part + " is not answering.");
    }

    /**
     * A future's failure does not say whether the call failed or the code that handled its reply. No outage begins with one
     * of these exceptions, though.
     */
    public boolean isBug() {
        Throwable cause = Throwables.getRootCause(this);
        return cause instanceof NullPointerException
                || cause instanceof ClassCastException
                || cause instanceof IndexOutOfBoundsException
                || cause instanceof ArithmeticException
                || cause instanceof NumberFormatException
                || cause instanceof NoSuchElementException
                || cause instanceof UnsupportedOperationException
                || cause instanceof MatchException
                || cause instanceof VerifyException
                || cause instanceof LinkageError;
    }

    /** Returns the future's value, or throws this exception if the future fails or is late. */
    public static <T> T await(String part, Future<T> answer, Duration limit) {
        try {
            return answer.get(limit.toNanos(), NANOSECONDS);
        } catch (ExecutionException | TimeoutException | CancellationException e) {
            throw new StoreUnavailableException(part, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreUnavailableException(part, e);
        }
    }
}
