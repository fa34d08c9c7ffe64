package dev.seckill.selling.books;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A freed unit is counted in neither store while its release is in flight, so books that do not balance are counted again. */
final class Recount {

    private static final Duration TIME_MAX = Duration.ofMillis(800);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private Recount() {}

    static <T> T untilBalanced(Clock clock, Supplier<T> count, Predicate<T> isBalanced) {
        Instant deadline = clock.instant().plus(TIME_MAX);
        T books = count.get();
        while (!isBalanced.test(books) && clock.instant().isBefore(deadline)) {
            Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
            books = count.get();
        }
        return books;
    }
}
