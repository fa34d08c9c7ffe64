package dev.seckill.gateway.admission;

import dev.seckill.common.claim.Intent;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Outcome;
import dev.seckill.gateway.reply.Reply;
import dev.seckill.gateway.sale.KnownSale;
import dev.seckill.gateway.sale.Supply;
import java.util.concurrent.CompletableFuture;

/** What the layers make of a claim. */
public sealed interface Verdict {
    /** Made once, and given to everyone who is refused for the same reason. */
    record Refusal(Outcome outcome, Reply reply) implements Verdict {
        static Refusal of(Problem problem) {
            return new Refusal(Outcome.valueOf(problem.code().name()), Reply.of(problem));
        }

        static Refusal of(Code code) {
            return of(Problem.of(code));
        }
    }

    /** It has passed every layer, with the supply as it then was. */
    record Admitted(KnownSale sale, Supply supply, Claimant claimant, Intent intent) implements Verdict {}

    /** Redis is being asked, or the login's keys fetched. The future never fails. */
    record Undecided(CompletableFuture<Verdict> verdict) implements Verdict {}
}
