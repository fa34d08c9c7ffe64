package dev.seckill.gateway.auth;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;

/** The reasons for which a token is rejected. */
public enum TokenError {
    MISSING("The Authorization header must hold a Bearer token."),
    MALFORMED("The token is not a signed JWT."),
    BAD_SIGNATURE("The token is not signed with a key for this route and lane."),
    WRONG_ISSUER("The token's iss claim is not the issuer that this route takes."),
    WRONG_AUDIENCE("The token's aud claim does not hold the audience that this route takes."),
    /** This is the only error with which a valid token may be rejected. */
    KEYS_UNAVAILABLE("The login's keys cannot be fetched just now. Try again."),
    NO_EXPIRY("The token has no exp claim."),
    EXPIRED("The token has expired."),
    NOT_YET_VALID("The token is not valid before its nbf time."),
    BAD_SUBJECT("The token's sub claim, or the one set in its place, must be text of 1 to 128 characters.");

    private final String detail;

    TokenError(String detail) {
        this.detail = detail;
    }

    public Problem problem() {
        return Problem.of(this == KEYS_UNAVAILABLE ? ErrorCode.UNAVAILABLE : ErrorCode.UNAUTHENTICATED, detail);
    }

    TokenResult rejection() {
        return new TokenResult.Rejected(this);
    }
}
