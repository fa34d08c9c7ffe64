package dev.seckill.system.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.system.support.RawConnection;
import dev.seckill.system.support.Stopwatch;
import java.io.UncheckedIOException;
import java.time.Duration;

/** A client that never finishes its request. */
final class SlowSender {
    static final String UNFINISHED_HEAD = "GET /api/v1/time HTTP/1.1\r\nHost: shop\r\nX-Padding: ";

    private static final Duration PACE = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private SlowSender() {}

    /** Sends the start, and then the other text again and again until the gateway replies or hangs up. */
    static Duration timeUntilAResponse(RawConnection connection, String start, String repeated) {
        var sending = new Stopwatch();
        connection.send(start);
        while (!connection.respondsWithin(PACE)) {
            assertThat(sending.elapsed())
                    .as("the wait for the gateway to give up")
                    .isLessThan(PATIENCE);
            try {
                connection.send(repeated);
            } catch (UncheckedIOException closed) {
                break;
            }
        }
        return sending.elapsed();
    }
}
