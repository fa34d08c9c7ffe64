package dev.seckill.loadtest.generator.engine;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A person's tap, which the storefront sends again after a 429, a 5xx or a claim that came just before the opening. */
final class StorefrontTap implements Session {

    private static final int TRIES = 8;
    private static final int SPREAD_MILLIS = 400;
    private static final Duration RETRY_AFTER = Duration.ofSeconds(1);

    private final Function<ByteBufAllocator, ByteBuf> request;
    private int tries;
    private Duration pause = Duration.ZERO;

    StorefrontTap(Function<ByteBufAllocator, ByteBuf> request) {
        this.request = request;
    }

    @Override
    public ByteBuf request(ByteBufAllocator allocator) {
        tries++;
        return request.apply(allocator);
    }

    @Override
    public @Nullable String answered(Response response) {
        boolean isEarly = response.outcome().equals("NOT_STARTED");
        if (tries == TRIES || !(isEarly || response.status() == 429 || response.status() >= 500)) {
            return response.outcome();
        }
        pause = (isEarly ? Duration.ZERO : RETRY_AFTER)
                .plusMillis(ThreadLocalRandom.current().nextInt(SPREAD_MILLIS, 2 * SPREAD_MILLIS));
        return null;
    }

    @Override
    public Duration pause() {
        return pause;
    }
}
