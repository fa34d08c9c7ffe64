package dev.seckill.gateway.auth;

import com.google.common.collect.Sets;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import java.util.Set;

/** The subject, scopes and expiry time of a verified token. */
public record Identity(String subject, Set<String> scopes, long expiresAtMillis) {
    private static final Set<String> KNOWN_TO_SERVICES =
            Set.of(Caller.ADMIN_SCOPE, Caller.READ_SCOPE, Caller.REDEEM_SCOPE);

    /** The caller's other roles are left out, because they may have spaces, or be too many for a header. */
    public Caller as(Caller.Kind kind, Lane lane) {
        return new Caller(kind, lane, subject, Set.copyOf(Sets.intersection(KNOWN_TO_SERVICES, scopes)));
    }
}
