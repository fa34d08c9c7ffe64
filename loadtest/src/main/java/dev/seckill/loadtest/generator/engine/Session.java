package dev.seckill.loadtest.generator.engine;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The requests of one arrival, each sent after the previous one is answered. Most sessions have only one. */
public interface Session {
    /** Returns the bytes of the next request. */
    ByteBuf request(ByteBufAllocator allocator);

    /** Returns the session's outcome, or null if it has another request. */
    default @Nullable String answered(Response response) {
        return response.outcome();
    }

    /** Called when the session ends with one of {@link Outcomes#UNANSWERED}. */
    default void unanswered(String outcome) {}

    /** How long to wait before sending the next request. */
    default Duration pause() {
        return Duration.ZERO;
    }

    /** How long the server is asked to hold the next request, which does not count towards its timeout. */
    default Duration longPoll() {
        return Duration.ZERO;
    }
}
