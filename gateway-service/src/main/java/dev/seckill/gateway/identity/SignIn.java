package dev.seckill.gateway.identity;

import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;

/** What came of checking a token. */
public sealed interface SignIn {
    record Accepted(Identity identity) implements SignIn {}

    record Rejected(TokenFault fault) implements SignIn {}

    /** The token names a key that is being looked for. The future never fails, and is not pending again. */
    record Pending(CompletableFuture<SignIn> later) implements SignIn {}

    default Mono<Identity> orProblem() {
        return switch (this) {
            case Accepted(Identity identity) -> Mono.just(identity);
            case Rejected(TokenFault fault) -> Mono.error(fault.problem().raise());
            case Pending(CompletableFuture<SignIn> later) ->
                Mono.fromFuture(later, true).flatMap(SignIn::orProblem);
        };
    }
}
