package dev.seckill.gateway.http;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Runs blocking calls to one outside server off the event loops, and only so many at once. */
public final class OutboundCalls {

    private final Semaphore permits;
    private final Problem busy;

    /** The name starts a sentence, as in "The login". */
    public OutboundCalls(String server, int atOnce) {
        this.permits = new Semaphore(atOnce);
        this.busy = Problem.of(ErrorCode.UNAVAILABLE, server + " has too many calls waiting. Try again.");
    }

    public <T> CompletableFuture<T> run(Supplier<T> call) {
        if (!permits.tryAcquire()) {
            return CompletableFuture.failedFuture(busy.toException());
        }
        return CompletableFuture.supplyAsync(call, Thread::startVirtualThread)
                .whenComplete((result, failure) -> permits.release());
    }
}
