package dev.seckill.selling.books;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.CampaignLedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerTotals;
import dev.seckill.common.ledger.MoneyTotals;
import dev.seckill.common.ledger.SaleAccounts;
import dev.seckill.common.request.TimeParser;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.campaign.Campaign;
import dev.seckill.selling.campaign.CampaignService;
import dev.seckill.selling.sale.CampaignSaleService;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.Stock;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Adds up the books of a campaign's sales, for each wave and for all of them. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class CampaignBooksController {

    private final CampaignService campaigns;
    private final CampaignSaleService sales;
    private final CampaignLedgerApi ledger;
    private final BucketRepository buckets;
    private final Clock clock;

    record CampaignBooks(@JsonUnwrapped Books books, int sales, List<Wave> waves) {}

    /** A wave's sales are counted by their state, in which a draft that has not ended counts as {@code DRAFT}. */
    record Wave(
            Instant startsAt,
            int sales,
            Map<String, Long> states,
            @JsonUnwrapped Books books) {}

    private record Counted(Sale sale, Units units, List<MoneyTotals> money) {}

    CampaignBooksController(
            CampaignService campaigns,
            CampaignSaleService sales,
            CampaignLedgerApi ledger,
            BucketRepository buckets,
            Clock clock) {
        this.campaigns = campaigns;
        this.sales = sales;
        this.ledger = ledger;
        this.buckets = buckets;
        this.clock = clock;
    }

    @GetMapping("/api/v1/admin/campaigns/{id}/books")
    CampaignBooks books(Lane lane, @PathVariable String id, @RequestParam Optional<String> startsAt) {
        Instant wave = TimeParser.parameter("startsAt", startsAt).orElse(null);
        Campaign campaign = campaigns.get(lane, id);
        List<Counted> all = Recount.untilBalanced(
                clock,
                () -> BucketRepository.inSteps(sales.of(campaign.ref(), wave), Sale::ref).stream()
                        .flatMap(some -> count(some).stream())
                        .toList(),
                counted -> counted.stream().allMatch(one -> one.units().balanced()));
        String currency = all.isEmpty()
                ? campaign.currency()
                : all.getFirst().sale().terms().pricing().currency();
        Map<Instant, List<Counted>> byStart = all.stream()
                .collect(groupingBy(one -> one.sale().terms().window().startsAt(), TreeMap::new, Collectors.toList()));
        List<Wave> waves = new ArrayList<>();
        byStart.forEach((start, some) -> waves.add(new Wave(
                start,
                some.size(),
                some.stream().collect(groupingBy(this::stateOf, TreeMap::new, Collectors.counting())),
                sum(some, currency))));
        return new CampaignBooks(sum(all, currency), all.size(), waves);
    }

    private List<Counted> count(List<Sale> some) {
        Map<String, SaleAccounts> accounts = ledger.accounts(Lists.transform(some, Sale::ref));
        Instant now = clock.instant();
        // Redis is read only for the sales that can have queued claims, which are few among a campaign's many waves.
        Map<SaleRef, Stock> stocks = buckets.readAll(some.stream()
                .filter(sale -> !sale.closed() && !sale.terms().firstStart().isAfter(now))
                .map(Sale::ref)
                .toList());
        return some.stream()
                .map(sale -> {
                    SaleAccounts known = accounts.getOrDefault(sale.ref().id(), notYetInLedger(sale));
                    Units inLedger = Units.inLedger(sale, known.totals(), now);
                    Stock stock = stocks.get(sale.ref());
                    return new Counted(
                            sale,
                            stock == null
                                    ? inLedger
                                    : Units.inBothStores(sale, known.totals(), stock, now)
                                            .orElse(inLedger.unbalanced()),
                            known.money());
                })
                .toList();
    }

    private String stateOf(Counted one) {
        SaleState state = one.sale()
                .snapshot()
                .stateAt(clock.millis(), Objects.equals(one.units().available(), 0L));
        return state != SaleState.ENDED && one.sale().terms().window().draft() ? "DRAFT" : state.name();
    }

    private static Books sum(List<Counted> some, @Nullable String currency) {
        return Books.of(
                some.stream().map(Counted::units).reduce(Units.NONE, Units::plus),
                currency,
                some.stream().flatMap(one -> one.money().stream()).toList());
    }

    private static SaleAccounts notYetInLedger(Sale sale) {
        return new SaleAccounts(
                new LedgerTotals(new LedgerCounters(0, sale.snapshot().stock(), 0, 0, 0, 0), 0, 0), List.of());
    }
}
