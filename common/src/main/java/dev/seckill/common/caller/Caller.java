package dev.seckill.common.caller;

import dev.seckill.common.id.Lane;
import java.util.Set;

/** Who made a request, as the gateway established from its token and headers. */
public record Caller(Kind kind, Lane lane, String subject, Set<String> scopes) {
    public static final String ADMIN_SCOPE = "seckill:admin";
    public static final String READ_SCOPE = "seckill:read";
    public static final String REDEEM_SCOPE = "seckill:redeem";

    public enum Kind {
        BUYER,
        OPERATOR,
        /** The shop's payment back end. It has no token; the order service checks its webhook signature. */
        PAYMENTS,
        SERVICE
    }

    public static Caller anonymous(Kind kind, Lane lane) {
        return new Caller(kind, lane, "", Set.of());
    }
}
