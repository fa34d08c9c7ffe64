package dev.seckill.gateway.snapshot;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.seckill.common.feed.AllowanceMark;
import dev.seckill.common.feed.ArchiveIndex;
import dev.seckill.common.feed.ArchivedSale;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the sales of one lane in memory, and an index of those that are archived. A sale stays cached even if Redis loses it. */
public final class SaleCache {
    private final ClaimFunnel funnel;
    private final Map<String, CachedSale> byId = new ConcurrentHashMap<>();

    /** Stock is kept separately, because a sale's stock may arrive in the feed before the sale itself. */
    private final Map<String, CachedStock> stocks = new HashMap<>();

    private final Map<String, Long> allowanceMarks = new ConcurrentHashMap<>();
    /** The versions at which sales were purged, which hide any older version in the archive. */
    private final Map<String, Long> purged = new ConcurrentHashMap<>();

    private volatile SaleArchive archive = SaleArchive.EMPTY;
    private volatile Listing listing = new Listing(List.of(), Map.of(), SaleArchive.EMPTY, Map.of());
    private volatile boolean complete;
    private final Set<String> changedCampaigns = new HashSet<>();
    private boolean reordered;

    /** The published sales that are in memory, in list order and by id; the rest; and the campaigns of both, in the same order. */
    private record Listing(
            List<ListedSale> sales,
            Map<String, ListedSale> byId,
            SaleArchive archive,
            Map<String, ListedCampaign> campaigns) {}

    SaleCache(ClaimFunnel funnel) {
        this.funnel = funnel;
    }

    /** Returns the sale, or null if it is unknown, archived or a draft, which buyers must not see. */
    public @Nullable CachedSale find(String saleId) {
        CachedSale sale = byId.get(saleId);
        return sale == null || sale.snapshot().terms().window().draft() ? null : sale;
    }

    /** Like {@link #find}, but throws the problem that tells a buyer why the sale is not there. */
    public CachedSale require(String saleId) {
        boolean wasComplete = complete;
        CachedSale sale = find(saleId);
        if (sale != null) {
            return sale;
        }
        if (findArchived(saleId) != null) {
            throw Problem.of(ErrorCode.ENDED).toException();
        }
        throw (wasComplete ? Problem.of(ErrorCode.SALE_NOT_FOUND) : stillLoading()).toException();
    }

    public boolean isDraft(String saleId) {
        ArchivedSale archived = archived(saleId);
        return archived != null
                ? archived.visibility() == ArchivedSale.Visibility.DRAFT
                : byId.containsKey(saleId) && find(saleId) == null;
    }

    /** Returns a published sale that is archived, and so has ended. Ask this after {@link #find}, because sales move that way. */
    public @Nullable ListedSale findArchived(String saleId) {
        ArchivedSale archived = archived(saleId);
        return archived != null && SaleArchive.isListed(archived) ? ListedSale.of(archived) : null;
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
    public Map<String, ListedCampaign> campaigns() {
        return listing.campaigns();
    }

    /** Returns a number that changes whenever a buyer of the sale's campaign has got some allowance back. */
    public long allowanceMarkOf(SaleRef sale) {
        return sale.campaignId() == null ? 0 : allowanceMarks.getOrDefault(sale.campaignId(), 0L);
    }

    /** Returns the published sales that are in memory. */
    public List<CachedSale> latestFirst() {
        return Lists.transform(listing.sales(), sale -> requireNonNull(sale.cached()));
    }

    /** Returns the published sales that follow the cursor's in list order, or in its reverse. It is empty if that sale is not listed. */
    public Optional<Stream<ListedSale>> listed(@Nullable String cursor, boolean earliestFirst, boolean withArchived) {
        Listing now = listing;
        ListedSale from = cursor == null
                ? null
                : Optional.ofNullable(now.byId().get(cursor)).orElseGet(() -> findArchived(cursor));
        if (from == null && cursor != null) {
            return Optional.empty();
        }
        Stream<ListedSale> archived = !withArchived
                ? Stream.empty()
                : now.archive()
                        .beyond(from, earliestFirst)
                        .filter(sale -> !now.byId().containsKey(sale.id()) && !isSuperseded(sale.id()));
        return Optional.of(merged(
                ListedSale.beyond(now.sales(), sale -> sale, from, earliestFirst),
                archived,
                earliestFirst ? ListedSale.LATEST_FIRST.reversed() : ListedSale.LATEST_FIRST));
    }

    long archiveRevision() {
        return listing.archive().revision();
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
        ArchivedSale archived = archive.find(id);
        if ((known != null && known.snapshot().version() >= snapshot.version())
                || (archived != null && archived.version() >= snapshot.version())) {
            return;
        }
        reordered = true;
        snapshot.ref().campaign().ifPresent(campaign -> changedCampaigns.add(campaign.id()));
        if (snapshot.position() == SaleSnapshot.OperatorState.PURGED) {
            purged.put(id, snapshot.version());
            byId.remove(id);
        } else if (known == null) {
            byId.put(
                    id,
                    new CachedSale(snapshot, stocks.getOrDefault(id, CachedStock.UNKNOWN), funnel.of(snapshot.ref())));
        } else {
            known.update(snapshot);
        }
    }

    void update(ArchiveIndex index) {
        if (index.revision() == archive.revision()) {
            return;
        }
        archive = new SaleArchive(index);
        for (CachedSale sale : List.copyOf(byId.values())) {
            if (isArchivedAt(sale.ref().id(), sale.snapshot().version())) {
                byId.remove(sale.ref().id());
                sale.ref().campaign().ifPresent(campaign -> changedCampaigns.add(campaign.id()));
            }
        }
        purged.entrySet().removeIf(sale -> isArchivedAt(sale.getKey(), sale.getValue()));
        stocks.keySet().removeIf(saleId -> archived(saleId) != null);
        reordered = true;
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
            List<ListedSale> inOrder = byId.values().stream()
                    .filter(sale -> !sale.snapshot().terms().window().draft())
                    .map(ListedSale::of)
                    .sorted(ListedSale.LATEST_FIRST)
                    .toList();
            listing = new Listing(inOrder, Maps.uniqueIndex(inOrder, ListedSale::id), archive, campaignsOf(inOrder));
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
    private Map<String, ListedCampaign> campaignsOf(List<ListedSale> inOrder) {
        List<ListedSale> inCampaigns =
                inOrder.stream().filter(sale -> sale.campaignId() != null).toList();
        Map<String, List<CachedSale>> inMemory = inCampaigns.stream()
                .map(sale -> requireNonNull(sale.cached()))
                .collect(groupingBy(sale -> requireNonNull(sale.ref().campaignId())));
        Map<String, ListedCampaign> campaigns = new LinkedHashMap<>();
        merged(
                        inCampaigns.stream(),
                        archive.latestOfCampaigns().stream().filter(sale -> !purged.containsKey(sale.id())),
                        ListedSale.LATEST_FIRST)
                .forEach(sale -> campaigns.computeIfAbsent(requireNonNull(sale.campaignId()), id -> {
                    ListedCampaign known = listing.campaigns().get(id);
                    List<CachedSale> sales = inMemory.get(id);
                    CachedCampaign cached = sales == null
                            ? null
                            : known == null || changedCampaigns.contains(id)
                                    ? new CachedCampaign(id, sales)
                                    : known.cached();
                    return new ListedCampaign(id, cached, archive.firstOf(id));
                }));
        changedCampaigns.clear();
        return campaigns;
    }

    private @Nullable ArchivedSale archived(String saleId) {
        return isSuperseded(saleId) ? null : archive.find(saleId);
    }

    private boolean isSuperseded(String saleId) {
        return byId.containsKey(saleId) || purged.containsKey(saleId);
    }

    private boolean isArchivedAt(String saleId, long version) {
        ArchivedSale archived = archive.find(saleId);
        return archived != null && archived.version() >= version;
    }

    private static Stream<ListedSale> merged(
            Stream<ListedSale> some, Stream<ListedSale> others, Comparator<ListedSale> order) {
        return Streams.stream(Iterators.mergeSorted(List.of(some.iterator(), others.iterator()), order));
    }
}
