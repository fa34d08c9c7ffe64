package dev.seckill.selling.sale;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot.OperatorState;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.audit.FieldChange;
import dev.seckill.selling.beacon.Quicknet;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.springframework.stereotype.Service;

/**
 * Applies an operator's changes to a sale's terms and state. They never touch the stock, so they cannot restore sold
 * units.
 */
@Service
public class SaleEditService {
    /** These fields cannot be changed, because existing and queued orders rely on them. */
    private static final Set<String> FIXED =
            Set.of("productId", "kind", "mode", "beacon", "currency", "onePerBuyer", "campaignId");

    private final CatalogueDatabase catalogue;
    private final SaleMapper mapper;
    private final AuditService audit;
    private final Clock clock;

    /** A validated change of a sale's terms. */
    public record Edit(Sale before, SaleTerms terms, Map<String, FieldChange> changes) {}

    SaleEditService(CatalogueDatabase catalogue, SaleMapper mapper, AuditService audit, Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.audit = audit;
        this.clock = clock;
    }

    /** The patch is a JSON merge patch of the terms. It applies only to a version that the condition accepts. */
    public Sale edit(Caller operator, SaleRef ref, String action, JsonBody patch, LongPredicate expectedVersion) {
        if (patch.names().contains("stock")) {
            throw Problem.invalid("stock", "cannot be patched; post a stock adjustment")
                    .toException();
        }
        return changing(ref, before -> {
            if (!expectedVersion.test(before.snapshot().version())) {
                throw Problem.of(
                                ErrorCode.STALE_VERSION,
                                "The sale has changed since the ETag in If-Match. Read it again.")
                        .toException();
            }
            addToTransaction(operator, action, plan(before, patch));
        });
    }

    /** Works out what a JSON merge patch would change, and throws if it is not allowed. */
    public Edit plan(Sale before, JsonBody patch) {
        SaleTerms terms = patched(before, patch);
        Map<String, FieldChange> changes = FieldChange.between(before.terms(), terms);
        requireAllowed(before, changes.keySet());
        if (changes.containsKey("startsAt") && terms.offer().usesBeacon()) {
            requireUnknownRound(terms.window().startsAt());
        }
        return new Edit(before, terms, changes);
    }

    /** Stores an edit. The caller must have locked the sale, and found it at the version that the edit was planned on. */
    public void addToTransaction(Caller operator, String action, Edit edit) {
        if (edit.changes().isEmpty()) {
            return;
        }
        String id = edit.before().ref().id();
        if (edit.before().hasEndedAt(clock.instant())) {
            // The end is stored explicitly, so that extending validUntil cannot reopen the sale.
            mapper.setState(id, OperatorState.ENDED);
        }
        mapper.edit(id, Json.write(edit.terms()));
        audit.addToTransaction(operator, action, id, edit.changes());
    }

    public Sale setState(Caller operator, SaleRef ref, String action, OperatorState position) {
        return changing(ref, before -> {
            if (before.hasEndedAt(clock.instant()) && position != OperatorState.ENDED) {
                throw Problem.of(ErrorCode.WRONG_STATE, "The sale has ended.").toException();
            }
            if (mapper.setState(ref.id(), position) == 1) {
                audit.addToTransaction(operator, action, ref.id(), Map.of());
            }
        });
    }

    /** Marks the sale as deleted, unless it has changed since it was read, because it may have been published meanwhile. */
    public Sale delete(Caller operator, Sale sale) {
        return changing(sale.ref(), before -> {
            if (before.snapshot().version() != sale.snapshot().version()) {
                throw Problem.unavailable("The sale changed while it was being deleted.")
                        .toException();
            }
            mapper.purge(sale.ref().id());
            audit.addToTransaction(
                    operator,
                    "sale.delete",
                    sale.ref().id(),
                    Map.of("title", sale.terms().display().title()));
        });
    }

    private Sale changing(SaleRef ref, Consumer<Sale> change) {
        return catalogue.inTransaction(ref.lane(), () -> {
            change.accept(mapper.lock(ref.id()).in(ref.lane()));
            return mapper.lock(ref.id()).in(ref.lane());
        });
    }

    private static SaleTerms patched(Sale before, JsonBody patch) {
        Map<String, ?> base = FieldChange.fieldsOf(before.terms());
        if (before.terms().rate().burst() == before.terms().rate().maxClaimsPerSecond()) {
            // A burst equal to the rate is the default, so it is removed here to follow any change of the rate.
            base.remove("burst");
        }
        JsonBody merged = patch.over(base);
        int buckets = before.ref().buckets();
        if (merged.count("buckets", 1, SaleRef.BUCKETS_MAX).or(buckets) != buckets) {
            throw fixed("buckets");
        }
        SaleTerms terms = SaleTermsParser.parse(merged);
        merged.refuseOtherFields();
        return terms;
    }

    private void requireAllowed(Sale before, Set<String> changed) {
        for (String field : changed) {
            if (FIXED.contains(field)) {
                throw fixed(field);
            }
            if (field.equals("waitlist") && before.terms().limits().waitlist()) {
                throw Problem.invalid(field, "cannot be switched off, since buyers may be waiting")
                        .toException();
            }
            if (field.equals("startsAt")
                    && before.snapshot().draw() != null
                    && !clock.instant().isBefore(before.terms().window().startsAt())) {
                throw Problem.of(ErrorCode.WRONG_STATE, "The draw's entries have closed, so startsAt cannot change.")
                        .toException();
            }
            if (before.hasEndedAt(clock.instant())
                    && Set.of("startsAt", "endsAt").contains(field)) {
                throw Problem.of(ErrorCode.WRONG_STATE, "The sale has ended, so " + field + " cannot change.")
                        .toException();
            }
        }
    }

    /** An operator who could move a draw to a round that is already public could choose its winners. */
    private void requireUnknownRound(Instant startsAt) {
        Instant published = Quicknet.timeOf(Quicknet.roundFor(startsAt));
        if (published.isBefore(clock.instant().plus(Quicknet.MARGIN.dividedBy(2)))) {
            throw Problem.invalid("startsAt", "cannot move into the past in a draw with a beacon")
                    .toException();
        }
    }

    private static ProblemException fixed(String field) {
        return Problem.invalid(field, "cannot change once the sale exists").toException();
    }
}
