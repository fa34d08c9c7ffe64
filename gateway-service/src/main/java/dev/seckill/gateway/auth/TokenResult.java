package dev.seckill.gateway.auth;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.concurrent.CompletableFuture;

/** The result of verifying a token. */
public sealed interface TokenResult {
    record Accepted(Identity identity) implements TokenResult {}

    record Rejected(TokenError error) implements TokenResult {}

    /**
     * The token names a key that is being fetched. The future never fails, and its result is never another
     * {@code Pending}.
     */
    record Pending(CompletableFuture<TokenResult> later) implements TokenResult {}

    /**
     * Returns a future of the identity. If the token is rejected, the future fails with the problem to send to the
     * client.
     */
    default CompletableFuture<Identity> orProblem() {
        return switch (this) {
            case Accepted(Identity identity) -> completedFuture(identity);
            case Rejected(TokenError error) -> failedFuture(error.problem().toException());
            case Pending(CompletableFuture<TokenResult> later) -> later.thenCompose(TokenResult::orProblem);
        };
    }
}
