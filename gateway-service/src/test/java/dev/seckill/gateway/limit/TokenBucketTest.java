package dev.seckill.gateway.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.gateway.support.ControlledClock;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TokenBucketTest {
    private final ControlledClock clock = new ControlledClock();

    @Test
    void aBucketRefillsEvenlyAndNeverPastItsBurst() {
        var bucket = new TokenBucket(clock.ticker());
        BooleanSupplier acquire = () -> bucket.tryAcquire(100, 10);

        assertThat(drain(acquire)).isEqualTo(10);
        clock.advance(Duration.ofMillis(35));
        assertThat(drain(acquire)).isEqualTo(3);
        clock.advance(Duration.ofHours(1));
        assertThat(drain(acquire)).isEqualTo(10);
    }

    @Test
    void aShareOfLessThanOneTokenStillLetsOneThrough() {
        var bucket = new TokenBucket(clock.ticker());
        BooleanSupplier acquire = () -> bucket.tryAcquire(0.5, 0.5);

        assertThat(drain(acquire)).isOne();
        clock.advance(Duration.ofMillis(1999));
        assertThat(drain(acquire)).isZero();
        clock.advance(Duration.ofMillis(1));
        assertThat(drain(acquire)).isOne();
    }

    @Test
    void threadsThatRaceTakeExactlyTheBurst() {
        var bucket = new TokenBucket(clock.ticker());

        assertThat(IntStream.range(0, 100_000)
                        .parallel()
                        .filter(attempt -> bucket.tryAcquire(1000, 50_000))
                        .count())
                .isEqualTo(50_000);
    }

    @Test
    void aTableKeepsABucketForEachKey() {
        var table = new TokenBucketTable(1024, clock.ticker());

        assertThat(drain(() -> table.tryAcquire(7, 5, 5))).isEqualTo(5);
        assertThat(drain(() -> table.tryAcquire(8, 5, 5))).isEqualTo(5);
        clock.advance(Duration.ofMillis(400));
        assertThat(drain(() -> table.tryAcquire(7, 5, 5))).isEqualTo(2);
    }

    @Test
    void anEmptyBucketRefillsAtOnceAtARaisedRate() {
        var bucket = new TokenBucket(clock.ticker());
        assertThat(drain(() -> bucket.tryAcquire(1, 60))).isEqualTo(60);
        assertThat(drain(() -> bucket.tryAcquire(1000, 60))).isZero();

        clock.advance(Duration.ofMillis(20));

        assertThat(drain(() -> bucket.tryAcquire(1000, 60))).isEqualTo(20);
    }

    @Test
    void aCrowdedTableNeverRefusesANewKeyNorForgetsTheBusiest() {
        var table = new TokenBucketTable(4, clock.ticker());
        drain(() -> table.tryAcquire(1, 5, 5));

        assertThat(LongStream.range(2, 1000)).allMatch(key -> table.tryAcquire(key, 5, 5));
        assertThat(table.tryAcquire(1, 5, 5)).isFalse();
    }

    private static long drain(BooleanSupplier acquire) {
        return IntStream.range(0, 1000)
                .takeWhile(attempt -> acquire.getAsBoolean())
                .count();
    }
}
