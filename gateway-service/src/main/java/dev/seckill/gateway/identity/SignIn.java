package dev.seckill.gateway.identity;

/** What came of checking a token. */
public sealed interface SignIn {
    record Accepted(Identity identity) implements SignIn {}

    record Rejected(TokenFault fault) implements SignIn {}

    default Identity orRaise() {
        return switch (this) {
            case Accepted(Identity identity) -> identity;
            case Rejected(TokenFault fault) -> throw fault.problem().raise();
        };
    }
}
