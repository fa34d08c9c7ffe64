package dev.seckill.launcher.process;

import dev.seckill.launcher.LauncherException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for a condition by checking it at a fixed interval. */
public final class Poll {
    private Poll() {}

    /** Returns whether the condition became true within the timeout. */
    public static boolean until(Duration timeout, Duration interval, BooleanSupplier condition) {
        return forValue(
                        timeout,
                        interval,
                        () -> Optional.of(condition.getAsBoolean()).filter(met -> met))
                .isPresent();
    }

    /** Returns the first value that an attempt yields within the timeout. */
    public static <T> Optional<T> forValue(Duration timeout, Duration interval, Supplier<Optional<T>> attempt) {
        long start = System.nanoTime();
        Optional<T> value = attempt.get();
        while (value.isEmpty() && System.nanoTime() - start < timeout.toNanos()) {
            sleep(interval);
            value = attempt.get();
        }
        return value;
    }

    public static void sleep(Duration time) {
        try {
            Thread.sleep(time);
        } catch (InterruptedException e) {
            throw LauncherException.interrupted(e);
        }
    }

    static boolean until(Duration timeout, BooleanSupplier condition) {
        return until(timeout, Duration.ofMillis(50), condition);
    }
}
