package dev.seckill.loadtest.generator.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class StorefrontTapTest {

    private final StorefrontTap tap = new StorefrontTap(allocator -> Unpooled.EMPTY_BUFFER);

    @Test
    void aBusyServerIsAskedEightTimesAndNoSoonerThanRetryAfter() {
        for (int tries = 1; tries < 8; tries++) {
            assertThat(answer(429, "RATE_LIMITED")).isNull();
            assertThat(tap.pause()).isBetween(Duration.ofMillis(1400), Duration.ofMillis(1800));
        }
        assertThat(answer(503, "UNAVAILABLE")).isEqualTo("UNAVAILABLE");
    }

    @Test
    void anEarlyTapIsSentAgainAndASellOutIsFinal() {
        assertThat(answer(409, "NOT_STARTED")).isNull();
        assertThat(answer(409, "SOLD_OUT")).isEqualTo("SOLD_OUT");
    }

    private String answer(int status, String code) {
        tap.request(ByteBufAllocator.DEFAULT);
        return tap.answered(new Response(status, code, "", false));
    }
}
