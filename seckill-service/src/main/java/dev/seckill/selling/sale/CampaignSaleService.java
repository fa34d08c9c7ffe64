package dev.seckill.selling.sale;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.feed.SaleSnapshot.OperatorState;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.campaign.CampaignService;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads and changes the sales of a campaign together. A wave is named by its start, and null stands for all of them. */
@Service
public class CampaignSaleService {

    /** If the process that loads new sales dies, the reconciler takes them over after this long. */
    static final Duration LOADING_MAX = Duration.ofMinutes(2);

    private static final int SALES_PER_STATEMENT = 250;

    private final CatalogueDatabase catalogue;
    private final SaleMapper mapper;
    private final CampaignService campaigns;
    private final AuditService audit;
    private final Clock clock;

    /** The sales that an action was for, as they are afterwards, and how many of them it changed. */
    public record Outcome(List<Sale> sales, int changed) {}

    CampaignSaleService(
            CatalogueDatabase catalogue,
            SaleMapper mapper,
            CampaignService campaigns,
            AuditService audit,
            Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.campaigns = campaigns;
        this.audit = audit;
        this.clock = clock;
    }

    /** Returns the sales in the order in which they were added. */
    public List<Sale> of(CampaignRef campaign, @Nullable Instant wave) {
        return inWave(catalogue.in(campaign.lane(), () -> read(campaign)), wave, "startsAt");
    }

    /** Reads the same sales again. They must be of one lane. */
    public List<Sale> latest(List<Sale> sales) {
        Lane lane = sales.getFirst().ref().lane();
        return catalogue.in(lane, () -> mapper.selectByIds(idsOf(sales))).stream()
                .map(row -> row.in(lane))
                .toList();
    }

    public Outcome publish(Caller operator, CampaignRef campaign, @Nullable Instant wave) {
        return change(operator, "campaign.publish", campaign, wave, sales -> {
            List<Sale> drafts = sales.stream()
                    .filter(sale -> sale.terms().window().draft() && !sale.hasEndedAt(clock.instant()))
                    .toList();
            for (List<Sale> some : Lists.partition(drafts, SALES_PER_STATEMENT)) {
                mapper.editAll(some.stream()
                        .collect(toMap(
                                sale -> sale.ref().id(),
                                sale -> Json.write(sale.terms().published()))));
            }
            return drafts.size();
        });
    }

    /** Sets the state of each sale that has not ended. */
    public Outcome setState(
            Caller operator, String action, CampaignRef campaign, @Nullable Instant wave, OperatorState position) {
        return change(operator, action, campaign, wave, sales -> {
            List<Sale> running = sales.stream()
                    .filter(sale -> !sale.hasEndedAt(clock.instant()))
                    .toList();
            return running.isEmpty() ? 0 : mapper.setStateOfAll(idsOf(running), position);
        });
    }

    /** Locks the campaign and its sales until the calling transaction ends, and returns the sales' versions by their ids. */
    public Map<String, Long> lockInTransaction(CampaignRef campaign) {
        campaigns.lockInTransaction(campaign);
        return mapper.lockVersionsOfCampaign(campaign.id()).stream()
                .collect(toMap(SaleVersion::id, SaleVersion::version));
    }

    /** Adds sales, which the caller must then load, and returns their ids. */
    public Set<String> addToTransaction(CampaignRef ref, List<SaleRequest> requests) {
        CampaignTerms campaign = campaigns.lockInTransaction(ref).terms();
        List<NewSaleRow> rows = requests.stream()
                .map(request -> NewSaleRow.of(
                        ref.place(SaleIds.next(), request.terms().offer().productId()),
                        request.stock(),
                        request.terms(),
                        campaign))
                .toList();
        insert(rows);
        return rows.stream().map(row -> row.ref().id()).collect(Collectors.toSet());
    }

    /** Hands sales over to the reconciler. They must be of one lane. */
    public void endLoading(List<Sale> sales) {
        catalogue.in(sales.getFirst().ref().lane(), () -> mapper.endLoading(idsOf(sales)));
    }

    void insert(List<NewSaleRow> rows) {
        Instant now = clock.instant();
        Lists.partition(rows, SALES_PER_STATEMENT).forEach(some -> mapper.add(some, now, now.plus(LOADING_MAX)));
    }

    static List<Sale> inWave(List<Sale> sales, @Nullable Instant wave, String field) {
        if (wave == null) {
            return sales;
        }
        List<Sale> found = sales.stream()
                .filter(sale -> sale.terms().window().startsAt().equals(wave))
                .toList();
        if (found.isEmpty()) {
            throw Problem.noWave(field).toException();
        }
        return found;
    }

    private Outcome change(
            Caller operator,
            String action,
            CampaignRef campaign,
            @Nullable Instant wave,
            ToIntFunction<List<Sale>> change) {
        int changed = catalogue.inTransaction(campaign.lane(), () -> {
            lockInTransaction(campaign);
            int sales = change.applyAsInt(inWave(read(campaign), wave, "startsAt"));
            if (sales > 0) {
                audit.addToTransaction(
                        operator,
                        action,
                        campaign.id(),
                        wave == null ? Map.of("sales", sales) : Map.of("sales", sales, "startsAt", wave));
            }
            return sales;
        });
        return new Outcome(of(campaign, wave), changed);
    }

    private List<Sale> read(CampaignRef campaign) {
        return mapper.ofCampaign(campaign.id()).stream()
                .map(row -> row.in(campaign.lane()))
                .filter(sale -> !sale.isPurged())
                .toList();
    }

    private static List<String> idsOf(List<Sale> sales) {
        return sales.stream().map(sale -> sale.ref().id()).toList();
    }
}
