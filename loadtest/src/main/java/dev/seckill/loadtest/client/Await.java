package dev.seckill.loadtest.client;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Poll;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits, with a limit, for what the system does in the background. A failed call counts as "not yet". */
public final class Await {

    private static final Duration INTERVAL = Duration.ofMillis(200);

    private Await() {}

    /** Returns whether the condition became true in time. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        return value(limit, () -> condition.getAsBoolean() ? Optional.of(true) : Optional.empty())
                .isPresent();
    }

    /** Throws unless the condition becomes true in time. The description completes the sentence "Waited until ...". */
    public static void require(Duration limit, String what, BooleanSupplier condition) {
        if (!until(limit, condition)) {
            throw new LauncherException("Waited %d s in vain until %s.".formatted(limit.toSeconds(), what));
        }
    }

    /** Returns the first value that an attempt yields in time. */
    public static <T> Optional<T> value(Duration limit, Supplier<Optional<T>> attempt) {
        return Poll.forValue(limit, INTERVAL, () -> tryOnce(attempt));
    }

    /** Sleeps. Use it only when time itself must pass, as for a lease to expire or to pace a simulated buyer. */
    public static void elapse(Duration time) {
        Poll.sleep(time);
    }

    private static <T> Optional<T> tryOnce(Supplier<Optional<T>> attempt) {
        try {
            return attempt.get();
        } catch (CallFailedException notYet) {
            return Optional.empty();
        }
    }
}
