package dev.seckill.gateway.identity;

import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;

/** Why a token is no good. */
public enum TokenFault {
    MISSING("The Authorization header must hold a Bearer token."),
    MALFORMED("The token is not a signed JWT."),
    BAD_SIGNATURE("The token is not signed with a key for this route and lane."),
    WRONG_ISSUER("The token's iss claim is not the issuer that this route takes."),
    WRONG_AUDIENCE("The token's aud claim does not hold the audience that this route takes."),
    /** The only one that may be no fault of the token. */
    KEYS_UNAVAILABLE("The login's keys cannot be fetched just now. Try again."),
    NO_EXPIRY("The token has no exp claim."),
    EXPIRED("The token has expired."),
    NOT_YET_VALID("The token is not valid before its nbf time."),
    BAD_SUBJECT("The token's sub claim, or the one set in its place, must be text of 1 to 128 characters.");

    private final String detail;

    TokenFault(String detail) {
        this.detail = detail;
    }

    public Problem problem() {
        return Problem.of(this == KEYS_UNAVAILABLE ? Code.UNAVAILABLE : Code.UNAUTHENTICATED, detail);
    }

    SignIn rejection() {
        return new SignIn.Rejected(this);
    }
}
