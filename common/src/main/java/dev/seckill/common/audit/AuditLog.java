package dev.seckill.common.audit;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.TimedIds;
import dev.seckill.common.json.Json;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** A row of the table {@code audit_log}: something that an operator did. It is stored with the change itself, in whichever database that is.
 *
 * @param target the id of the sale, order or ban; empty if there is none
 * @param details a JSON object
 */
public record AuditLog(String id, Instant at, String operator, String action, String target, String details) {
    /** Keeps the ids of one instance's entries in order, even when several are made in the same millisecond. */
    private static final AtomicLong LAST_MILLIS = new AtomicLong();

    public static AuditLog of(Caller operator, String action, String target, Object details, Instant now) {
        return of(operator.subject(), action, target, details, now);
    }

    public static AuditLog of(String operator, String action, String target, Object details, Instant now) {
        Instant place = Instant.ofEpochMilli(LAST_MILLIS.updateAndGet(last -> Math.max(last + 1, now.toEpochMilli())));
        return new AuditLog(TimedIds.AUDIT_ENTRY.next(place), now, operator, action, target, Json.write(details));
    }
}
