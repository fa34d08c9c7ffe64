package dev.seckill.gateway.identity;

import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;

/** Why a token is no good. */
public enum TokenFault {
    MISSING("The Authorization header must hold a Bearer token."),
    MALFORMED("The token is not a signed JWT."),
    BAD_SIGNATURE("The token is not signed with HS256 and the key for this route and lane."),
    NO_EXPIRY("The token has no exp claim."),
    EXPIRED("The token has expired."),
    NOT_YET_VALID("The token is not valid before its nbf time."),
    BAD_SUBJECT("The token's sub claim must be text of 1 to 128 characters.");

    private final String detail;

    TokenFault(String detail) {
        this.detail = detail;
    }

    public Problem problem() {
        return Problem.of(Code.UNAUTHENTICATED, detail);
    }
}
