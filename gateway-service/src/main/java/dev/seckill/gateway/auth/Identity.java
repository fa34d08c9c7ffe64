package dev.seckill.gateway.auth;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import java.util.Set;

/** The subject, scopes and expiry time of a verified token. */
public record Identity(String subject, Set<String> scopes, long expiresAtMillis) {
    public Caller as(Caller.Kind kind, Lane lane) {
        return new Caller(kind, lane, subject, scopes);
    }
}
