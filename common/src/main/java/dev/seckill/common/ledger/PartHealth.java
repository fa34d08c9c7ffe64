package dev.seckill.common.ledger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Throwables;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Whether a store or a service does its work, and if not, why. */
public record PartHealth(
        String status,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String cause) {
    public static final PartHealth UP = new PartHealth("UP", null);

    /** A write can hang, for example while MySQL waits for disk space or for a replica. */
    private static final Duration CHECK_TIME_MAX = Duration.ofSeconds(3);

    public static PartHealth down(String cause) {
        return new PartHealth("DOWN", cause);
    }

    /** Runs the check on a thread of its own. The part is up if the check returns in time. */
    public static CompletableFuture<PartHealth> check(Runnable check) {
        return of(CompletableFuture.runAsync(check, Thread::startVirtualThread))
                .completeOnTimeout(
                        down("It did not finish a write in %d s.".formatted(CHECK_TIME_MAX.toSeconds())),
                        CHECK_TIME_MAX.toMillis(),
                        MILLISECONDS);
    }

    /** The part is up if the question gets an answer. */
    public static CompletableFuture<PartHealth> of(CompletableFuture<?> question) {
        return question.handle((answer, failure) -> failure == null ? UP : down(describe(failure)));
    }

    private static String describe(Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        if (cause.getMessage() != null) {
            return cause.getMessage();
        }
        return cause instanceof TimeoutException
                ? "It did not answer in time."
                : cause.getClass().getSimpleName();
    }
}
