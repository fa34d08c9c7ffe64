package dev.seckill.loadtest.client;

import dev.seckill.launcher.LauncherException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits, with a limit, for what the system does in the background. A failed call counts as "not yet". */
public final class Await {

    private static final Duration INTERVAL = Duration.ofMillis(200);

    private Await() {}

    /** Whether the condition came true in time. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        return value(limit, () -> condition.getAsBoolean() ? Optional.of(true) : Optional.empty())
                .isPresent();
    }

    /** Fails unless the condition comes true in time. The words continue "waited until". */
    public static void require(Duration limit, String what, BooleanSupplier condition) {
        if (!until(limit, condition)) {
            throw new LauncherException("Waited %d s in vain until %s.".formatted(limit.toSeconds(), what));
        }
    }

    /** The first value that an attempt yields in time. */
    public static <T> Optional<T> value(Duration limit, Supplier<Optional<T>> attempt) {
        long start = System.nanoTime();
        Optional<T> value = tryOnce(attempt);
        while (value.isEmpty() && System.nanoTime() - start < limit.toNanos()) {
            elapse(INTERVAL);
            value = tryOnce(attempt);
        }
        return value;
    }

    /** For when the passing of time is itself the point, as with a lease or a buyer's pace. */
    public static void elapse(Duration time) {
        try {
            Thread.sleep(time);
        } catch (InterruptedException e) {
            throw LauncherException.interrupted(e);
        }
    }

    private static <T> Optional<T> tryOnce(Supplier<Optional<T>> attempt) {
        try {
            return attempt.get();
        } catch (CallFailed notYet) {
            return Optional.empty();
        }
    }
}
