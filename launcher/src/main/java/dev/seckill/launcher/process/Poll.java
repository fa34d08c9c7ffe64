package dev.seckill.launcher.process;

import dev.seckill.launcher.LauncherException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

final class Poll {

    private static final Duration INTERVAL = Duration.ofMillis(50);

    private Poll() {}

    /** Whether the condition came true in time. */
    static boolean until(BooleanSupplier condition, Duration timeout) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > timeout.toNanos()) {
                return false;
            }
            try {
                Thread.sleep(INTERVAL);
            } catch (InterruptedException e) {
                throw LauncherException.interrupted(e);
            }
        }
        return true;
    }
}
