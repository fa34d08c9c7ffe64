package dev.seckill.selling.blacklist;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.address.Addresses;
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
import dev.seckill.selling.catalogue.Catalogue;
import java.time.Instant;
import java.util.function.LongFunction;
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

    BlacklistRoutes(Catalogue catalogue, BlacklistRows rows, CopyBlacklist copies) {
        this.catalogue = catalogue;
        this.rows = rows;
        this.copies = copies;
    }

    /** Banning the same buyer or address again keeps its id, and replaces its reason and end. */
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    View add(Lane lane, JsonBody body) {
        Ban ban = ban(
                body.choice("type", Ban.Type.class).required(),
                body.text("value", 128).required());
        String reason = body.text("reason", 255).value();
        Instant expiresAt = body.time("expiresAt").value();
        body.refuseOtherFields();
        if (expiresAt != null && !expiresAt.isAfter(Instant.now())) {
            throw Problem.invalid("expiresAt", "must be in the future").raise();
        }
        return change(lane, revision -> {
            rows.put(ban, reason, expiresAt, Now.instant(), revision);
            return View.of(rows.changedAfter(revision - 1, 1).getFirst());
        });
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
    void lift(Lane lane, @PathVariable String id) {
        change(lane, revision -> {
            if (!id.matches("[0-9]{1,18}") || rows.lift(Long.parseLong(id), revision) == 0) {
                throw Problem.of(Code.NOT_FOUND, "The blacklist has no entry with this id.")
                        .raise();
            }
            return id;
        });
    }

    @CanIgnoreReturnValue
    private <T> T change(Lane lane, LongFunction<T> atRevision) {
        T result = catalogue.inTransaction(lane, () -> {
            rows.nextRevision();
            return atRevision.apply(rows.revision());
        });
        copies.hurry(lane);
        return result;
    }

    private static Ban ban(Ban.Type type, String value) {
        return new Ban(
                type,
                switch (type) {
                    case BUYER -> value;
                    case IP ->
                        Addresses.parseRange(value)
                                .orElseThrow(() -> Problem.invalid("value", "must be an IP address or a CIDR range")
                                        .raise())
                                .toCanonicalString();
                });
    }
}
