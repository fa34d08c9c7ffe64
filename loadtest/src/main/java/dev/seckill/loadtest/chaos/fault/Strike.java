package dev.seckill.loadtest.chaos.fault;

import com.google.errorprone.annotations.FormatMethod;
import java.time.Instant;
import java.util.Locale;

/**
 * A fault that has happened.
 *
 * @param overAt when the failed part was back, or when the system was left to mend itself
 * @param proof what was seen that shows the fault was real
 */
public record Strike(Instant overAt, String proof) {

    @FormatMethod
    static Strike overAt(Instant time, String proof, Object... values) {
        return new Strike(time, String.format(Locale.ROOT, proof, values));
    }
}
