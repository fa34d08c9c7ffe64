package dev.seckill.common.problem;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class StoreUnavailableExceptionTest {

    @Test
    void aRefusedConnectionAndALateReplyAreOutages() {
        assertThat(codeOf(failedFuture(new ConnectException()))).isEqualTo(ErrorCode.UNAVAILABLE);
        assertThat(codeOf(new CompletableFuture<>())).isEqualTo(ErrorCode.UNAVAILABLE);
    }

    @Test
    void aFaultInTheCodeThatHandlesAReplyIsNotBlamedOnTheStore() {
        assertThat(codeOf(completedFuture("GRANTED").thenApply(Long::parseLong)))
                .isEqualTo(ErrorCode.INTERNAL_ERROR);
        assertThat(codeOf(completedFuture(List.of()).thenApply(List::getFirst))).isEqualTo(ErrorCode.INTERNAL_ERROR);
    }

    private static ErrorCode codeOf(Future<?> reply) {
        return catchThrowableOfType(
                        StoreUnavailableException.class,
                        () -> StoreUnavailableException.await("Redis", reply, Duration.ZERO))
                .problem()
                .code();
    }
}
