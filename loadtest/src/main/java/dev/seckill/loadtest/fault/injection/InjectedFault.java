package dev.seckill.loadtest.fault.injection;

import com.google.errorprone.annotations.FormatMethod;
import java.time.Instant;
import java.util.Locale;

/**
 * The record of a fault that was injected.
 *
 * @param overAt when the failed process was back, or when the system was left to recover by itself
 * @param proof the observation that shows that the fault really happened
 */
public record InjectedFault(Instant overAt, String proof) {

    @FormatMethod
    static InjectedFault overAt(Instant time, String proof, Object... values) {
        return new InjectedFault(time, String.format(Locale.ROOT, proof, values));
    }

    @FormatMethod
    static InjectedFault overNow(String proof, Object... values) {
        return overAt(Instant.now(), proof, values);
    }
}
