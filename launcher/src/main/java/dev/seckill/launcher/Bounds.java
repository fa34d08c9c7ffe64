package dev.seckill.launcher;

/** Checks that a number from the command line is within its allowed range. */
public final class Bounds {
    private Bounds() {}

    public static void require(String option, long value, long min, long max) {
        if (value < min || value > max) {
            throw new LauncherException("%s must be from %d to %d, not %d.".formatted(option, min, max, value));
        }
    }
}
