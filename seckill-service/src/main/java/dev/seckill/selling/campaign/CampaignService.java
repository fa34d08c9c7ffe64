package dev.seckill.selling.campaign;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.StableHash;
import dev.seckill.common.json.Json;
import dev.seckill.common.ledger.CampaignLedgerApi;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.request.JsonBody;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.audit.FieldChange;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;

/** Reads, creates and edits the catalogue's campaigns. Whoever changes a campaign's sales together locks its row first. */
@Service
public class CampaignService {

    private final CatalogueDatabase catalogue;
    private final CampaignMapper mapper;
    private final CampaignLedgerApi ledger;
    private final AuditService audit;
    private final Clock clock;

    CampaignService(
            CatalogueDatabase catalogue,
            CampaignMapper mapper,
            CampaignLedgerApi ledger,
            AuditService audit,
            Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.ledger = ledger;
        this.audit = audit;
        this.clock = clock;
    }

    public Optional<Campaign> find(Lane lane, String id) {
        return CampaignRef.isWellFormed(id)
                ? catalogue
                        .in(lane, () -> Optional.ofNullable(mapper.selectById(id)))
                        .map(row -> row.in(lane))
                : Optional.empty();
    }

    public Campaign get(Lane lane, String id) {
        return find(lane, id).orElseThrow(() -> Problem.noCampaign().toException());
    }

    /** Returns the campaigns whose number is below the given one. */
    public List<Campaign> newestFirst(Lane lane, long before, int limit) {
        return catalogue.in(lane, () -> mapper.newestFirst(before, limit)).stream()
                .map(row -> row.in(lane))
                .toList();
    }

    public List<CampaignRef> withUnclosedSales(Lane lane) {
        return catalogue.in(lane, mapper::withUnclosedSales).stream()
                .map(row -> row.in(lane).ref())
                .toList();
    }

    public boolean hasUnclosedSales(CampaignRef campaign) {
        return catalogue.in(campaign.lane(), () -> mapper.hasUnclosedSales(campaign.id()));
    }

    /** Adds a campaign in one of that many order databases, once for each idempotency key. */
    public Campaign create(Caller operator, CampaignRequest request, IdempotencyKey key, int databases) {
        Lane lane = operator.lane();
        return earlier(lane, request, key).orElseGet(() -> {
            String id = CampaignRef.nextId();
            var ref = new CampaignRef(lane, id, StableHash.of(id, databases), request.buckets());
            ledger.add(ref);
            try {
                return catalogue.inTransaction(lane, () -> {
                    audit.addToTransaction(operator, "campaign.create", id, request);
                    mapper.add(
                            ref,
                            Json.write(request.terms(1)),
                            request.currency(),
                            key.value(),
                            request.digest(),
                            clock.instant());
                    return lockInTransaction(ref);
                });
            } catch (DuplicateKeyException e) {
                return earlier(lane, request, key)
                        .orElseThrow(() -> Problem.unavailable("The id that was drawn is taken.")
                                .toException());
            }
        });
    }

    /** Applies a JSON merge patch, if the condition accepts the campaign's version. Its sales get the new terms with it. */
    public Campaign edit(Caller operator, CampaignRef ref, JsonBody patch, LongPredicate expectedVersion) {
        return catalogue.inTransaction(ref.lane(), () -> {
            Campaign before = lockInTransaction(ref);
            if (!expectedVersion.test(before.terms().version())) {
                throw Problem.of(
                                ErrorCode.STALE_VERSION,
                                "The campaign has changed since the ETag in If-Match. Read it again.")
                        .toException();
            }
            Map<String, ?> fields = FieldChange.fieldsOf(CampaignRequest.of(before));
            CampaignRequest wanted = CampaignRequest.from(patch.over(fields));
            if (wanted.buckets() != ref.buckets()) {
                throw Problem.invalid("buckets", "cannot change once the campaign exists")
                        .toException();
            }
            Map<String, FieldChange> changes = FieldChange.between(CampaignRequest.of(before), wanted);
            if (!changes.isEmpty()) {
                String terms = Json.write(wanted.terms(before.terms().version() + 1));
                mapper.edit(ref.id(), terms, wanted.currency());
                mapper.copyTermsToSales(ref.id(), terms);
                audit.addToTransaction(operator, "campaign.edit", ref.id(), changes);
            }
            return lockInTransaction(ref);
        });
    }

    /** Makes sure that the shadow lane has a copy of a real campaign, and returns the copy. */
    @CanIgnoreReturnValue
    public Campaign copyToShadow(Campaign real) {
        var twin = new CampaignRef(
                Lane.SHADOW, real.ref().id(), real.ref().database(), real.ref().buckets());
        ledger.add(twin);
        return catalogue.inTransaction(Lane.SHADOW, () -> {
            mapper.putCopy(twin, Json.write(real.terms()), real.currency(), clock.instant());
            return lockInTransaction(twin);
        });
    }

    /** Removes a campaign from the shadow lane, unless it still has sales there. */
    public void forgetShadow(String id) {
        catalogue.in(Lane.SHADOW, () -> mapper.deleteIfEmpty(id));
    }

    /** Locks the campaign until the calling transaction ends, and returns it as it is then. */
    @CanIgnoreReturnValue
    public Campaign lockInTransaction(CampaignRef ref) {
        return mapper.lock(ref.id())
                .orElseThrow(() -> Problem.noCampaign().toException())
                .in(ref.lane());
    }

    private Optional<Campaign> earlier(Lane lane, CampaignRequest request, IdempotencyKey key) {
        Optional<CampaignRow> row =
                Optional.ofNullable(key.value()).flatMap(value -> catalogue.in(lane, () -> mapper.findByKey(value)));
        if (row.filter(found -> !found.requestDigest().equals(request.digest())).isPresent()) {
            throw IdempotencyKey.reused();
        }
        return row.map(found -> found.in(lane));
    }
}
