package dev.seckill.selling.sale;

import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.campaign.Campaign;
import dev.seckill.selling.campaign.CampaignService;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;

/**
 * Manages the shadow copies of real sales. This is the only place where one lane reads from the other, and it never
 * writes to the real lane.
 */
@Service
public class RehearsalService {

    private final CatalogueDatabase catalogue;
    private final SaleMapper mapper;
    private final SaleService sales;
    private final CampaignService campaigns;
    private final CampaignSaleService campaignSales;
    private final Clock clock;

    RehearsalService(
            CatalogueDatabase catalogue,
            SaleMapper mapper,
            SaleService sales,
            CampaignService campaigns,
            CampaignSaleService campaignSales,
            Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.sales = sales;
        this.campaigns = campaigns;
        this.campaignSales = campaignSales;
        this.clock = clock;
    }

    /** Opens a shadow copy with the real sale's id, terms, full stock and duration. The copy gets its own draw seed. */
    public Sale open(String saleId, Instant startsAt) {
        Sale real = sales.get(Lane.REAL, saleId);
        Optional<Campaign> campaign =
                real.ref().campaign().map(ref -> campaigns.copyToShadow(campaigns.get(Lane.REAL, ref.id())));
        NewSaleRow twin = twinOf(real, startsAt, campaign.map(Campaign::terms).orElse(null));
        Instant now = clock.instant();
        adding("sale", () -> mapper.reuse(twin, now, null) == 1 ? 1 : mapper.add(List.of(twin), now, null));
        return sales.latest(twin.ref());
    }

    /**
     * Copies a campaign's sales, or one wave's, which the caller must then load. The first wave starts at the given time,
     * and the others keep their distance from it.
     */
    public List<Sale> open(Campaign real, @Nullable Instant wave, Instant startsAt) {
        List<Sale> originals = CampaignSaleService.inWave(campaignSales.of(real.ref(), null), wave, "wave");
        Instant first = originals.stream()
                .map(sale -> sale.terms().window().startsAt())
                .min(Comparator.naturalOrder())
                .orElseThrow(() -> Problem.of(ErrorCode.WRONG_STATE, "The campaign has no sales to rehearse.")
                        .toException());
        Duration shift = Duration.between(first, startsAt);
        Campaign campaign = campaigns.copyToShadow(real);
        Map<String, NewSaleRow> twins = new LinkedHashMap<>();
        originals.forEach(sale -> twins.put(
                sale.ref().id(), twinOf(sale, sale.terms().window().startsAt().plus(shift), campaign.terms())));
        Instant now = clock.instant();
        adding("campaign", () -> {
            Map<String, NewSaleRow> absent = new LinkedHashMap<>(twins);
            for (SaleRow row : mapper.ofCampaign(real.ref().id())) {
                NewSaleRow twin = twins.get(row.id());
                if (twin != null && mapper.reuse(twin, now, now.plus(CampaignSaleService.LOADING_MAX)) == 1) {
                    absent.remove(row.id());
                }
            }
            campaignSales.insert(List.copyOf(absent.values()));
            return twins.size();
        });
        return campaignSales.of(campaign.ref(), null).stream()
                .filter(sale -> twins.containsKey(sale.ref().id()))
                .toList();
    }

    /** Marks a shadow sale, whether or not it is a rehearsal, for the reconciler to remove. */
    public Optional<SaleRef> markPurged(String saleId) {
        Optional<SaleRef> twin = sales.find(Lane.SHADOW, saleId).map(Sale::ref);
        if (twin.isEmpty()) {
            // Having nothing to purge is fine, but an id that no lane knows is a 404.
            sales.get(Lane.REAL, saleId);
        }
        twin.ifPresent(sale -> catalogue.in(Lane.SHADOW, () -> mapper.purge(sale.id())));
        return twin;
    }

    /** Marks all of a campaign's shadow sales for the reconciler to remove, and returns those that it has yet to remove. */
    public List<Sale> markCampaignPurged(String campaignId) {
        return catalogue.inTransaction(Lane.SHADOW, () -> {
            mapper.purgeCampaign(campaignId);
            return mapper.ofCampaign(campaignId).stream()
                    .filter(row -> !row.closed())
                    .map(row -> row.in(Lane.SHADOW))
                    .toList();
        });
    }

    private void adding(String subject, Supplier<Integer> work) {
        try {
            catalogue.inTransaction(Lane.SHADOW, work);
        } catch (DuplicateKeyException e) {
            throw Problem.of(ErrorCode.WRONG_STATE, "The " + subject + " has a rehearsal already. Purge that first.")
                    .toException();
        }
    }

    private static NewSaleRow twinOf(Sale real, Instant startsAt, @Nullable CampaignTerms campaign) {
        return NewSaleRow.of(
                real.ref().in(Lane.SHADOW),
                real.snapshot().stock(),
                real.terms().rehearsedAt(startsAt),
                campaign);
    }
}
