package dev.seckill.gateway.identity;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import java.util.Set;

/** What a verified token says. */
public record Identity(String subject, Set<String> scopes, long expiresAtMillis) {
    public Caller as(Caller.Kind kind, Lane lane) {
        return new Caller(kind, lane, subject, scopes);
    }
}
