package dev.seckill.gateway.filter;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.FunnelOutcome;
import dev.seckill.gateway.http.Reply;
import java.util.concurrent.CompletableFuture;

/** What a {@link ClaimFilter} decides about a claim. */
public sealed interface Verdict {
    Verdict PASS = new Pass();

    /** The claim goes on to the next filter. */
    record Pass() implements Verdict {}

    /** A refusal is encoded once, and sent to everyone who is refused for the same reason. */
    record Refusal(FunnelOutcome outcome, Reply reply) implements Verdict {
        static Refusal of(Problem problem) {
            return new Refusal(FunnelOutcome.valueOf(problem.code().name()), Reply.of(problem));
        }

        static Refusal of(ErrorCode code) {
            return of(Problem.of(code));
        }
    }

    /** The filter is waiting for Redis or for the login's keys. The future never fails. */
    record Pending(CompletableFuture<Verdict> later) implements Verdict {}

    /** Returns the verdict itself if it is already known, so that the caller need not wait for it. */
    static Verdict of(CompletableFuture<Verdict> verdict) {
        return verdict.isDone() ? verdict.join() : new Pending(verdict);
    }
}
