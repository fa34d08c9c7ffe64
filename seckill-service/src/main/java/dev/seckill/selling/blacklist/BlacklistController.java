package dev.seckill.selling.blacklist;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Ban;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The operators' API for the blacklist. */
@RestController
@RequestMapping("/api/v1/admin/blacklist")
@CalledBy(Caller.Kind.OPERATOR)
class BlacklistController {
    /** This is shorter than the 30 s for which the gateway waits for the reply. */
    private static final Duration PUBLISH_WAIT_MAX = Duration.ofSeconds(20);

    private final CatalogueDatabase catalogue;
    private final BlacklistMapper mapper;
    private final BlacklistPublisher publisher;
    private final BannedBuyerService bannedBuyers;
    private final AuditService audit;
    private final Clock clock;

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

    record Added(
            @JsonUnwrapped View ban,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Integer cancelledOrders) {}

    BlacklistController(
            CatalogueDatabase catalogue,
            BlacklistMapper mapper,
            BlacklistPublisher publisher,
            BannedBuyerService bannedBuyers,
            AuditService audit,
            Clock clock) {
        this.audit = audit;
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.publisher = publisher;
        this.bannedBuyers = bannedBuyers;
        this.clock = clock;
    }

    /** Adds a ban. Banning the same buyer or address again keeps the ban's id, and replaces its reason and expiry. */
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Added add(Caller operator, JsonBody body) {
        NewBan asked = NewBan.of(
                body.choice("type", Ban.Type.class).required(),
                body.text("value", NewBan.VALUE_MAX).required(),
                body.text("reason", NewBan.REASON_MAX).value(),
                body.time("expiresAt").value());
        boolean cancels = body.flag("cancelUnpaidOrders").or(false);
        body.refuseOtherFields();
        if (cancels && asked.ban().type() != Ban.Type.BUYER) {
            throw Problem.invalid("cancelUnpaidOrders", "is only for the type BUYER")
                    .toException();
        }
        if (asked.endMillis() <= clock.millis()) {
            throw Problem.invalid("expiresAt", "must be in the future").toException();
        }
        View ban = change(
                operator,
                "blacklist.add",
                revision -> mapper.put(asked.ban(), asked.reason(), asked.expiresAt(), clock.instant(), revision));
        return new Added(ban, cancels ? bannedBuyers.cancelUnpaidOrders(operator, ban.value()) : null);
    }

    @GetMapping
    Page<View> list(
            Lane lane,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "") String value,
            PageRequest page) {
        long before = page.numericCursor(Long.MAX_VALUE);
        return page.pageOf(
                        catalogue.in(
                                lane,
                                () -> mapper.inForce(q.strip(), value, before, clock.instant(), page.rowsToFetch())),
                        BlacklistEntry::id)
                .map(View::of);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void lift(Caller operator, @PathVariable String id) {
        change(operator, "blacklist.lift", revision -> {
            if (!id.matches("[0-9]{1,18}") || mapper.lift(Long.parseLong(id), revision) == 0) {
                throw Problem.of(ErrorCode.NOT_FOUND, "The blacklist has no entry with this id.")
                        .toException();
            }
        });
    }

    /** Applies a change at the next revision, and returns the entry that it changed. */
    @CanIgnoreReturnValue
    private View change(Caller operator, String action, LongConsumer atRevision) {
        View changed = catalogue.inTransaction(operator.lane(), () -> {
            long before = mapper.lockRevision();
            atRevision.accept(before + 1);
            mapper.setRevision(before + 1);
            View entry = View.of(mapper.changedAfter(before, 1).getFirst());
            audit.addToTransaction(operator, action, entry.id(), entry);
            return entry;
        });
        publisher.publish(operator.lane(), PUBLISH_WAIT_MAX);
        return changed;
    }
}
