package dev.seckill.gateway.snapshot;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.seckill.common.feed.AllowanceMark;
import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.metrics.ClaimFunnel;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds every sale of one lane in memory. A sale stays cached even if Redis loses it. */
public final class SaleCache {
    private static final Comparator<CachedSale> LATEST_FIRST = comparing(
                    (CachedSale sale) -> sale.snapshot().terms().window().startsAt())
            .reversed()
            .thenComparing(sale -> sale.ref().id());

    private final ClaimFunnel funnel;
    private final Map<String, CachedSale> byId = new ConcurrentHashMap<>();

    /** Stock is kept separately, because a sale's stock may arrive in the feed before the sale itself. */
    private final Map<String, CachedStock> stocks = new HashMap<>();

    private final Map<String, Long> allowanceMarks = new ConcurrentHashMap<>();
    private volatile Listing listing = new Listing(List.of(), Map.of(), Map.of());
    private volatile boolean complete;
    private final Set<String> changedCampaigns = new HashSet<>();
    private boolean reordered;

    /** The published sales in list order, the index of each in that list, and their campaigns in the same order. */
    private record Listing(
            List<CachedSale> sales, Map<String, Integer> places, Map<String, CachedCampaign> campaigns) {}

    SaleCache(ClaimFunnel funnel) {
        this.funnel = funnel;
    }

    /** Returns the sale, or null if it is unknown or is a draft, which buyers must not see. */
    public @Nullable CachedSale find(String saleId) {
        CachedSale sale = byId.get(saleId);
        return sale == null || sale.snapshot().terms().window().draft() ? null : sale;
    }

    public boolean isDraft(String saleId) {
        return byId.containsKey(saleId) && find(saleId) == null;
    }

    /**
     * Returns whether every sale has been loaded, in which case a sale that is not cached does not exist. Ask this before
     * looking a sale up, because the loading may finish between the two calls.
     */
    public boolean isComplete() {
        return complete;
    }

    /** The answer to give while {@link #isComplete} is false. */
    public static Problem stillLoading() {
        return Problem.of(ErrorCode.UNAVAILABLE, "The gateway has not loaded the sales yet. Try again.");
    }

    /** Returns the campaigns that have a published sale, by id, and the one with the latest start first. */
    public Map<String, CachedCampaign> campaigns() {
        return listing.campaigns();
    }

    /** Returns a number that changes whenever a buyer of the sale's campaign has got some allowance back. */
    public long allowanceMarkOf(SaleRef sale) {
        return sale.campaignId() == null ? 0 : allowanceMarks.getOrDefault(sale.campaignId(), 0L);
    }

    public List<CachedSale> latestFirst() {
        return listing.sales();
    }

    /** Returns the sales that come before the given one in list order, nearest first, or empty if it is not listed. */
    public Optional<List<CachedSale>> before(String saleId) {
        Listing now = listing;
        return Optional.ofNullable(now.places().get(saleId))
                .map(place -> now.sales().subList(0, place).reversed());
    }

    /** Returns the sales that follow the given one in list order, or empty if that sale is not listed. */
    public Optional<List<CachedSale>> after(String saleId) {
        Listing now = listing;
        return Optional.ofNullable(now.places().get(saleId))
                .map(place -> now.sales().subList(place + 1, now.sales().size()));
    }

    /** Returns the number of the order database of a sale, including a draft, or null if the sale is unknown. */
    public @Nullable Integer databaseOf(String saleId) {
        CachedSale sale = byId.get(saleId);
        return sale == null ? null : sale.ref().shard().database();
    }

    /**
     * Returns the number of an order's database, or null if the id is malformed or does not match a known sale's
     * database.
     */
    public @Nullable Integer databaseOfOrder(String orderId) {
        return OrderId.parse(orderId)
                .filter(id -> Objects.equals(databaseOf(id.saleId()), id.shard().database()))
                .map(id -> id.shard().database())
                .orElse(null);
    }

    void update(SaleSnapshot snapshot) {
        String id = snapshot.ref().id();
        CachedSale known = byId.get(id);
        if (known != null && known.snapshot().version() >= snapshot.version()) {
            return;
        }
        reordered = true;
        snapshot.ref().campaign().ifPresent(campaign -> changedCampaigns.add(campaign.id()));
        if (snapshot.position() == SaleSnapshot.OperatorState.PURGED) {
            byId.remove(id);
        } else if (known == null) {
            byId.put(
                    id,
                    new CachedSale(snapshot, stocks.getOrDefault(id, CachedStock.UNKNOWN), funnel.of(snapshot.ref())));
        } else {
            known.update(snapshot);
        }
    }

    void update(StockLevel level) {
        change(level.saleId(), stock -> stock.with(level));
    }

    void update(AllowanceMark mark) {
        allowanceMarks.put(mark.campaignId(), mark.mark());
    }

    void update(HolderFilter holders) {
        change(holders.saleId(), stock -> stock.with(holders));
    }

    /** Records that the feed has no newer entries, and rebuilds the sale list if its order has changed. */
    public void caughtUp(boolean feedIsWhole) {
        if (reordered) {
            List<CachedSale> inOrder = byId.values().stream()
                    .filter(sale -> !sale.snapshot().terms().window().draft())
                    .sorted(LATEST_FIRST)
                    .toList();
            listing = new Listing(
                    inOrder,
                    IntStream.range(0, inOrder.size())
                            .boxed()
                            .collect(toMap(place -> inOrder.get(place).ref().id(), place -> place)),
                    campaignsOf(inOrder));
            reordered = false;
        }
        complete |= feedIsWhole;
    }

    private void change(String saleId, UnaryOperator<CachedStock> change) {
        CachedStock stock = change.apply(stocks.getOrDefault(saleId, CachedStock.UNKNOWN));
        stocks.put(saleId, stock);
        CachedSale known = byId.get(saleId);
        if (known != null) {
            known.update(stock);
        }
    }

    /** A campaign whose sales are all as they were keeps its page. */
    private Map<String, CachedCampaign> campaignsOf(List<CachedSale> inOrder) {
        Map<String, CachedCampaign> campaigns = new LinkedHashMap<>();
        inOrder.stream()
                .filter(sale -> sale.snapshot().campaign() != null)
                .collect(groupingBy(
                        sale -> requireNonNull(sale.ref().campaignId()), LinkedHashMap::new, Collectors.toList()))
                .forEach((id, sales) -> {
                    CachedCampaign known = listing.campaigns().get(id);
                    campaigns.put(
                            id, known == null || changedCampaigns.contains(id) ? new CachedCampaign(id, sales) : known);
                });
        changedCampaigns.clear();
        return campaigns;
    }
}
