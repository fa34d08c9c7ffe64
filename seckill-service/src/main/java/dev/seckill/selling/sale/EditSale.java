package dev.seckill.selling.sale;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot.Switch;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.time.Now;
import dev.seckill.selling.audit.AuditLog;
import dev.seckill.selling.catalogue.Catalogue;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** An operator's changes to a sale's terms and switch. None touches the stock, so none can bring sold units back. */
@Component
public class EditSale {
    /** Orders that exist or are queued rely on these. */
    private static final Set<String> FIXED = Set.of("productId", "kind", "mode", "currency", "onePerBuyer");

    private final Catalogue catalogue;
    private final SaleRows rows;
    private final AuditLog audit;

    record Change(@Nullable Object from, @Nullable Object to) {}

    EditSale(Catalogue catalogue, SaleRows rows, AuditLog audit) {
        this.catalogue = catalogue;
        this.rows = rows;
        this.audit = audit;
    }

    /** The patch is a JSON merge patch of the terms. It applies only to a version that the condition accepts. */
    public Sale edit(Caller operator, SaleRef ref, String action, JsonBody patch, LongPredicate expectedVersion) {
        if (patch.names().contains("stock")) {
            throw Problem.invalid("stock", "cannot be patched; post a stock adjustment")
                    .raise();
        }
        return changing(ref, before -> {
            if (!expectedVersion.test(before.snapshot().version())) {
                throw Problem.of(Code.STALE_VERSION, "The sale has changed since the ETag in If-Match. Read it again.")
                        .raise();
            }
            SaleTerms terms = patched(before, patch);
            Map<String, Change> changes = changes(before.terms(), terms);
            requireAllowed(before, changes.keySet());
            if (!changes.isEmpty()) {
                if (before.hasEnded()) {
                    // So that a later validUntil cannot reopen it.
                    rows.turn(ref.id(), Switch.ENDED);
                }
                rows.edit(ref.id(), Json.write(terms));
                audit.addToTransaction(operator, action, ref.id(), changes);
            }
        });
    }

    public Sale turn(Caller operator, SaleRef ref, String action, Switch position) {
        return changing(ref, before -> {
            if (before.hasEnded() && position != Switch.ENDED) {
                throw Problem.of(Code.WRONG_STATE, "The sale has ended.").raise();
            }
            if (rows.turn(ref.id(), position) == 1) {
                audit.addToTransaction(operator, action, ref.id(), Map.of());
            }
        });
    }

    private Sale changing(SaleRef ref, Consumer<Sale> change) {
        return catalogue.inTransaction(ref.lane(), () -> {
            change.accept(rows.lock(ref.id()).in(ref.lane()));
            return rows.lock(ref.id()).in(ref.lane());
        });
    }

    private static SaleTerms patched(Sale before, JsonBody patch) {
        Map<String, ?> base = fields(before.terms());
        if (before.terms().burst() == before.terms().maxClaimsPerSecond()) {
            // It is the default, and so follows the rate.
            base.remove("burst");
        }
        JsonBody merged = patch.over(base);
        int buckets = before.ref().buckets();
        if (merged.count("buckets", 1, SaleRef.BUCKETS_MAX).or(buckets) != buckets) {
            throw fixed("buckets");
        }
        SaleTerms terms = SaleRequest.termsIn(merged);
        merged.refuseOtherFields();
        return terms;
    }

    private static void requireAllowed(Sale before, Set<String> changed) {
        for (String field : changed) {
            if (FIXED.contains(field)) {
                throw fixed(field);
            }
            if (field.equals("waitlist") && before.terms().waitlist()) {
                throw Problem.invalid(field, "cannot be switched off, since buyers may be waiting")
                        .raise();
            }
            if (field.equals("startsAt")
                    && before.snapshot().draw() != null
                    && !Now.instant().isBefore(before.terms().startsAt())) {
                throw Problem.of(Code.WRONG_STATE, "The draw's entries have closed, so startsAt cannot change.")
                        .raise();
            }
            if (before.hasEnded() && Set.of("startsAt", "endsAt").contains(field)) {
                throw Problem.of(Code.WRONG_STATE, "The sale has ended, so " + field + " cannot change.")
                        .raise();
            }
        }
    }

    private static Map<String, Change> changes(SaleTerms before, SaleTerms after) {
        Map<String, ?> old = fields(before);
        Map<String, Change> changes = new LinkedHashMap<>();
        fields(after).forEach((field, value) -> {
            if (!Objects.equals(old.get(field), value)) {
                changes.put(field, new Change(old.get(field), value));
            }
        });
        return changes;
    }

    @SuppressWarnings("unchecked")
    private static Map<String, ?> fields(SaleTerms terms) {
        return Json.read(Json.write(terms), Map.class);
    }

    private static ProblemException fixed(String field) {
        return Problem.invalid(field, "cannot change once the sale exists").raise();
    }
}
