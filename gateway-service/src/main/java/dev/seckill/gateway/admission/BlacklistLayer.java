package dev.seckill.gateway.admission;

import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.admission.Verdict.Refusal;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Layer 4: is the buyer or the address barred? */
final class BlacklistLayer {
    private static final Refusal BLACKLISTED = Refusal.of(Code.BLACKLISTED);
    private static final Refusal IN_DOUBT =
            Refusal.of(Problem.of(Code.UNAVAILABLE, "The blacklist cannot be read just now. Try again."));

    private BlacklistLayer() {}

    static Verdict judge(CompletableFuture<Boolean> banned, Supplier<Verdict> nextLayers) {
        CompletableFuture<Verdict> verdict = banned.handle(
                (isBanned, failure) -> failure != null ? IN_DOUBT : isBanned ? BLACKLISTED : nextLayers.get());
        return verdict.isDone() ? verdict.join() : new Verdict.Undecided(verdict);
    }
}
