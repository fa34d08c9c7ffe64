package dev.seckill.selling.blacklist;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Ban;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.time.Now;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.audit.AuditLog;
import dev.seckill.selling.catalogue.Catalogue;
import java.time.Instant;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The operator's blacklist. */
@RestController
@RequestMapping("/api/v1/admin/blacklist")
@CalledBy(Caller.Kind.OPERATOR)
class BlacklistRoutes {
    private final Catalogue catalogue;
    private final BlacklistRows rows;
    private final CopyBlacklist copies;
    private final AuditLog audit;

    record View(
            String id,
            Ban.Type type,
            String value,
            @Nullable String reason,
            @Nullable Instant expiresAt,
            Instant createdAt) {
        static View of(BlacklistEntry entry) {
            return new View(
                    Long.toString(entry.id()),
                    entry.type(),
                    entry.value(),
                    entry.reason(),
                    entry.expiresAt(),
                    entry.createdAt());
        }
    }

    BlacklistRoutes(Catalogue catalogue, BlacklistRows rows, CopyBlacklist copies, AuditLog audit) {
        this.audit = audit;
        this.catalogue = catalogue;
        this.rows = rows;
        this.copies = copies;
    }

    /** Banning the same buyer or address again keeps its id, and replaces its reason and end. */
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    View add(Caller operator, JsonBody body) {
        NewBan asked = NewBan.of(
                body.choice("type", Ban.Type.class).required(),
                body.text("value", NewBan.VALUE_MAX).required(),
                body.text("reason", NewBan.REASON_MAX).value(),
                body.time("expiresAt").value());
        body.refuseOtherFields();
        if (asked.endMillis() <= System.currentTimeMillis()) {
            throw Problem.invalid("expiresAt", "must be in the future").raise();
        }
        return change(
                operator,
                "blacklist.add",
                revision -> rows.put(asked.ban(), asked.reason(), asked.expiresAt(), Now.instant(), revision));
    }

    @GetMapping
    Page<View> list(Lane lane, PageRequest page) {
        long before = page.numericCursor(Long.MAX_VALUE);
        return page.pageOf(
                        catalogue.in(lane, () -> rows.inForce(before, Now.instant(), page.rowsToFetch())),
                        BlacklistEntry::id)
                .map(View::of);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void lift(Caller operator, @PathVariable String id) {
        change(operator, "blacklist.lift", revision -> {
            if (!id.matches("[0-9]{1,18}") || rows.lift(Long.parseLong(id), revision) == 0) {
                throw Problem.of(Code.NOT_FOUND, "The blacklist has no entry with this id.")
                        .raise();
            }
        });
    }

    /** Returns the entry that the change gave its revision to. */
    @CanIgnoreReturnValue
    private View change(Caller operator, String action, LongConsumer atRevision) {
        View changed = catalogue.inTransaction(operator.lane(), () -> {
            long before = rows.lockRevision();
            atRevision.accept(before + 1);
            rows.setRevision(before + 1);
            View entry = View.of(rows.changedAfter(before, 1).getFirst());
            audit.addToTransaction(operator, action, entry.id(), entry);
            return entry;
        });
        copies.hurry(operator.lane());
        return changed;
    }
}
