package dev.seckill.gateway.snapshot;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import com.google.common.collect.Iterables;
import dev.seckill.common.feed.ArchivedSale;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.gateway.metrics.ClaimFunnel;
import dev.seckill.gateway.upstream.BatchClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Fetches archived sales from the seckill service when someone reads them, and remembers a bounded number. */
@Component
public class ArchivedSaleLoader {

    private static final BatchClient.Endpoint<SaleSnapshot[]> SALES =
            new BatchClient.Endpoint<>("seckill", ArchivedSale.PATH, SaleSnapshot[].class, Duration.ofSeconds(5));
    private static final int SALES_PER_CALL = 1000;
    private static final int CALLS_MAX = 16;
    private static final int SALES_KEPT = 3000;
    private static final int CAMPAIGN_SALES_KEPT = 12_000;

    /** A campaign's title can still be edited, and nothing tells the gateway of that. */
    private static final Duration CAMPAIGN_AGE_MAX = Duration.ofMinutes(1);

    private final BatchClient client;
    private final ClaimFunnel funnel;
    private final Semaphore calls = new Semaphore(CALLS_MAX);
    private final AsyncCache<SaleKey, CachedSale> sales = Caffeine.newBuilder()
            .maximumSize(SALES_KEPT)
            .executor(Runnable::run)
            .buildAsync();
    private final AsyncCache<CampaignKey, CachedCampaign> campaigns = Caffeine.newBuilder()
            .maximumWeight(CAMPAIGN_SALES_KEPT)
            .<CampaignKey, CachedCampaign>weigher(
                    (key, campaign) -> campaign.sales().size())
            .expireAfterWrite(CAMPAIGN_AGE_MAX)
            .scheduler(Scheduler.systemScheduler())
            .buildAsync();

    private record SaleKey(Lane lane, String id, long version) {}

    private record CampaignKey(Lane lane, long archiveRevision, ListedCampaign campaign) {}

    ArchivedSaleLoader(BatchClient client, ClaimFunnel funnel) {
        this.client = client;
        this.funnel = funnel;
    }

    /** Returns the sales in their order. The future is already done unless one has to be fetched, and fails with a problem if that cannot be done. */
    public CompletableFuture<List<CachedSale>> load(Lane lane, List<ListedSale> listed) {
        List<SaleKey> archived = listed.stream()
                .filter(sale -> sale.cached() == null)
                .map(sale -> keyOf(lane, sale))
                .toList();
        CompletableFuture<Map<SaleKey, CachedSale>> loaded = archived.isEmpty()
                ? completedFuture(Map.of())
                : sales.getAll(archived, (missing, executor) -> fetch(lane, missing));
        return loaded.thenApply(found -> listed.stream()
                .map(sale -> sale.cached() != null ? sale.cached() : found.get(keyOf(lane, sale)))
                .filter(Objects::nonNull)
                .toList());
    }

    /** Returns the campaign with all its sales. */
    public CompletableFuture<CachedCampaign> load(Lane lane, SaleCache cache, ListedCampaign campaign) {
        if (campaign.firstArchived() == null) {
            return completedFuture(requireNonNull(campaign.cached()));
        }
        return campaigns.get(
                new CampaignKey(lane, cache.archiveRevision(), campaign),
                (key, executor) -> load(
                                lane,
                                cache.listed(null, false, true)
                                        .orElseThrow()
                                        .filter(sale -> campaign.id().equals(sale.campaignId()))
                                        .toList())
                        .thenApply(all -> all.isEmpty() ? null : new CachedCampaign(campaign.id(), all)));
    }

    private CompletableFuture<Map<SaleKey, CachedSale>> fetch(Lane lane, Set<? extends SaleKey> keys) {
        if (!calls.tryAcquire()) {
            return CompletableFuture.failedFuture(
                    Problem.of(ErrorCode.UNAVAILABLE, "Too many old sales are being read. Try again.")
                            .toException());
        }
        Map<String, SaleKey> byId = keys.stream().collect(toMap(SaleKey::id, key -> key));
        return Flux.fromIterable(Iterables.partition(byId.keySet(), SALES_PER_CALL))
                .concatMap(ids -> Mono.fromFuture(() -> client.post(SALES, lane, ids)))
                .flatMap(Flux::fromArray)
                // A sale may have been unpublished or purged since it was archived, before this gateway has heard of
                // it.
                .filter(sale -> SaleArchive.isListed(ArchivedSale.of(sale)))
                .collectMap(
                        sale -> requireNonNull(byId.get(sale.ref().id())),
                        sale -> new CachedSale(sale, CachedStock.UNKNOWN, funnel.of(sale.ref())))
                .onErrorMap(failure -> new StoreUnavailableException("The seckill service", failure)
                        .problem()
                        .toException())
                .doFinally(signal -> calls.release())
                .toFuture();
    }

    private static SaleKey keyOf(Lane lane, ListedSale sale) {
        return new SaleKey(lane, sale.id(), sale.version());
    }
}
