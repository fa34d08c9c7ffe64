package dev.seckill.common.audit;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.TimedIds;
import dev.seckill.common.json.Json;
import dev.seckill.common.time.Now;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Something that an operator did. It is stored with the change itself, in whichever database that is.
 *
 * @param target the id of the sale, order or ban; empty if there is none
 * @param details a JSON object
 */
public record AuditEntry(String id, Instant at, String operator, String action, String target, String details) {
    /** Keeps one instance's entries in their order, also within a millisecond. */
    private static final AtomicLong LAST_MILLIS = new AtomicLong();

    public static AuditEntry of(Caller operator, String action, String target, Object details) {
        Instant now = Now.instant();
        Instant place = Instant.ofEpochMilli(LAST_MILLIS.updateAndGet(last -> Math.max(last + 1, now.toEpochMilli())));
        return new AuditEntry(
                TimedIds.AUDIT_ENTRY.next(place), now, operator.subject(), action, target, Json.write(details));
    }
}
