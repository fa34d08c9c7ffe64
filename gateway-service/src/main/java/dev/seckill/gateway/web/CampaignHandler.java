package dev.seckill.gateway.web;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.common.hash.Hashing;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.http.Gzip;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.limit.LargePageLimiter;
import dev.seckill.gateway.snapshot.ArchivedSaleLoader;
import dev.seckill.gateway.snapshot.CachedCampaign;
import dev.seckill.gateway.snapshot.CachedSale;
import dev.seckill.gateway.snapshot.CampaignPage;
import dev.seckill.gateway.snapshot.ListedCampaign;
import dev.seckill.gateway.snapshot.ListedSale;
import dev.seckill.gateway.snapshot.SaleCache;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Answers the public reads of one lane's campaigns, from memory unless they are archived. A campaign is public once it has a published sale.
 *
 * @param isHidden tests the id of a sale that this caller must not see, or is null if there can be none
 */
record CampaignHandler(
        Lane lane,
        SaleCache sales,
        ArchivedSaleLoader archive,
        @Nullable Predicate<String> isHidden,
        Clock clock) {

    Mono<Reply> one(String campaignId, HttpHeaders headers, LargePageLimiter largePages) {
        if (!sales.isComplete()) {
            return Mono.just(Reply.of(SaleCache.stillLoading()));
        }
        ListedCampaign listed = sales.campaigns().get(campaignId);
        return (listed == null || !isShown(listed)
                        ? Mono.<CachedCampaign>empty()
                        : Mono.fromFuture(archive.load(lane, sales, listed), true))
                .flatMap(campaign -> replyWith(campaign, headers, largePages))
                .switchIfEmpty(Mono.fromSupplier(() -> Reply.of(Problem.noCampaign())));
    }

    private Mono<Reply> replyWith(CachedCampaign campaign, HttpHeaders headers, LargePageLimiter largePages) {
        CampaignPage page = campaign.page(clock.millis());
        String etag = CacheableReplies.etagOf(page.digest());
        if (CacheableReplies.matches(etag, headers.get(HttpHeaderNames.IF_NONE_MATCH))) {
            return Mono.just(CacheableReplies.unchangedInEitherForm(lane, etag));
        }
        boolean takesGzip = Gzip.isAccepted(headers);
        byte[] body = takesGzip ? page.gzipped().get() : page.json();
        return largePages.paced(
                lane,
                campaign.sales().size(),
                body.length,
                () -> CacheableReplies.inEitherForm(lane, etag, body, takesGzip));
    }

    Mono<Reply> list(SaleQuery query, @Nullable String ifNoneMatch) {
        if (!sales.isComplete()) {
            return Mono.just(Reply.of(SaleCache.stillLoading()));
        }
        PageRequest request = query.page();
        if (request.cursor() != null && !sales.campaigns().containsKey(request.cursor())) {
            throw PageRequest.badCursor();
        }
        long now = clock.millis();
        List<ListedCampaign> rest = sales.campaigns().values().stream()
                .dropWhile(
                        campaign -> request.cursor() != null && !campaign.id().equals(request.cursor()))
                .skip(request.cursor() == null ? 0 : 1)
                .filter(this::isShown)
                .filter(campaign -> query.states().contains(campaign.stateAt(now)))
                .limit(request.rowsToFetch())
                .toList();
        Page<ListedCampaign> page = request.pageOf(rest, ListedCampaign::id);
        List<ListedSale> needed = page.items().stream()
                .filter(campaign -> campaign.cached() == null)
                .map(campaign -> requireNonNull(campaign.firstArchived()))
                .toList();
        return Mono.fromFuture(archive.load(lane, needed), true).map(loaded -> {
            Map<String, SaleSnapshot> byId =
                    loaded.stream().collect(toMap(sale -> sale.ref().id(), CachedSale::snapshot));
            return replyWith(
                    new Page<>(
                            page.items().stream()
                                    .flatMap(campaign -> campaign.summary(now, byId).stream())
                                    .toList(),
                            page.next()),
                    ifNoneMatch);
        });
    }

    private Reply replyWith(Page<CampaignPage.Summary> page, @Nullable String ifNoneMatch) {
        byte[] json = Json.bytes(page);
        String etag = CacheableReplies.etagOf(Hashing.murmur3_128().hashBytes(json));
        return CacheableReplies.matches(etag, ifNoneMatch)
                ? CacheableReplies.unchanged(lane, etag)
                : CacheableReplies.of(lane, etag, json);
    }

    private boolean isShown(ListedCampaign campaign) {
        return isHidden == null || campaign.knownSaleIds().noneMatch(isHidden);
    }
}
