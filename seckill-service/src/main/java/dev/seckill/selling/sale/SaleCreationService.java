package dev.seckill.selling.sale;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.campaign.Campaign;
import dev.seckill.selling.campaign.CampaignService;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;

/** Adds a sale to the catalogue, once for each idempotency key. */
@Service
public class SaleCreationService {
    private final CatalogueDatabase catalogue;
    private final SaleMapper mapper;
    private final CampaignService campaigns;
    private final LedgerApi ledger;
    private final AuditService audit;
    private final Clock clock;

    SaleCreationService(
            CatalogueDatabase catalogue,
            SaleMapper mapper,
            CampaignService campaigns,
            LedgerApi ledger,
            AuditService audit,
            Clock clock) {
        this.audit = audit;
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.campaigns = campaigns;
        this.ledger = ledger;
        this.clock = clock;
    }

    public Sale create(Caller operator, SaleRequest request, IdempotencyKey key) {
        Lane lane = operator.lane();
        return earlier(lane, request, key).orElseGet(() -> {
            SaleRef ref = place(lane, request);
            try {
                return catalogue.inTransaction(lane, () -> {
                    CampaignTerms campaign =
                            ref.campaign().map(this::lockWithRoom).orElse(null);
                    audit.addToTransaction(operator, "sale.create", ref.id(), request);
                    mapper.add(
                            List.of(NewSaleRow.of(ref, request.stock(), request.terms(), campaign)
                                    .requestedWith(key, request)),
                            clock.instant(),
                            null);
                    return mapper.find(ref.id()).orElseThrow().in(lane);
                });
            } catch (DuplicateKeyException e) {
                return earlier(lane, request, key)
                        .orElseThrow(() -> Problem.unavailable("The id that was drawn is taken.")
                                .toException());
            }
        });
    }

    private Optional<Sale> earlier(Lane lane, SaleRequest request, IdempotencyKey key) {
        Optional<SaleRow> row =
                Optional.ofNullable(key.value()).flatMap(value -> catalogue.in(lane, () -> mapper.findByKey(value)));
        if (row.isPresent() && !row.get().requestDigest().equals(request.digest())) {
            throw IdempotencyKey.reused();
        }
        return row.map(found -> found.in(lane));
    }

    private CampaignTerms lockWithRoom(CampaignRef campaign) {
        CampaignTerms terms = campaigns.lockInTransaction(campaign).terms();
        if (mapper.countOfCampaign(campaign.id()) >= Campaign.SALES_MAX) {
            throw Campaign.tooManySales();
        }
        return terms;
    }

    private CampaignRef campaignOf(Lane lane, String campaignId, SaleRequest request) {
        CampaignRef campaign = campaigns
                .find(lane, campaignId)
                .orElseThrow(() -> Problem.invalid("campaignId", "is not the id of a campaign")
                        .toException())
                .ref();
        if (request.buckets() != campaign.buckets() && request.buckets() != SaleRef.BUCKETS_DEFAULT) {
            throw Problem.invalid("buckets", "is set by the campaign, which has " + campaign.buckets())
                    .toException();
        }
        return campaign;
    }

    private SaleRef place(Lane lane, SaleRequest request) {
        String productId = request.terms().offer().productId();
        String campaignId = request.terms().grouping().campaignId();
        List<Boolean> up = TimeoutRetry.call(ledger::databasesUp);
        SaleRef ref = campaignId == null
                ? new SaleRef(lane, SaleIds.next(), Shard.forProduct(productId, up.size()), request.buckets())
                : campaignOf(lane, campaignId, request).place(SaleIds.next(), productId);
        Shard shard = ref.shard();
        if (!up.get(shard.database())) {
            throw Problem.of(
                            ErrorCode.UNAVAILABLE,
                            "Order database " + shard.database() + " is not answering, so the sale was not created.")
                    .toException();
        }
        return ref;
    }
}
