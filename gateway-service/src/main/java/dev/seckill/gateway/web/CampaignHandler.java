package dev.seckill.gateway.web;

import com.google.common.hash.Hashing;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.http.Gzip;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.limit.LargePageLimiter;
import dev.seckill.gateway.snapshot.CachedCampaign;
import dev.seckill.gateway.snapshot.CampaignPage;
import dev.seckill.gateway.snapshot.SaleCache;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Clock;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Answers the public reads of one lane's campaigns, from memory. A campaign is public once it has a published sale.
 *
 * @param isHidden tests the id of a sale that this caller must not see, or is null if there can be none
 */
record CampaignHandler(Lane lane, SaleCache sales, @Nullable Predicate<String> isHidden, Clock clock) {

    Mono<Reply> one(String campaignId, HttpHeaders headers, LargePageLimiter largePages) {
        if (!sales.isComplete()) {
            return Mono.just(Reply.of(SaleCache.stillLoading()));
        }
        CachedCampaign campaign = sales.campaigns().get(campaignId);
        if (campaign == null || !isShown(campaign)) {
            return Mono.just(Reply.of(Problem.noCampaign()));
        }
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

    Reply list(SaleQuery query, @Nullable String ifNoneMatch) {
        if (!sales.isComplete()) {
            return Reply.of(SaleCache.stillLoading());
        }
        PageRequest request = query.page();
        if (request.cursor() != null && !sales.campaigns().containsKey(request.cursor())) {
            throw PageRequest.badCursor();
        }
        long now = clock.millis();
        List<CampaignPage.Summary> rest = sales.campaigns().values().stream()
                .dropWhile(
                        campaign -> request.cursor() != null && !campaign.id().equals(request.cursor()))
                .skip(request.cursor() == null ? 0 : 1)
                .filter(this::isShown)
                .map(campaign -> campaign.page(now).summary())
                .filter(summary -> query.states().contains(summary.state()))
                .limit(request.rowsToFetch())
                .toList();
        byte[] json = Json.bytes(request.pageOf(rest, CampaignPage.Summary::id));
        String etag = CacheableReplies.etagOf(Hashing.murmur3_128().hashBytes(json));
        return CacheableReplies.matches(etag, ifNoneMatch)
                ? CacheableReplies.unchanged(lane, etag)
                : CacheableReplies.of(lane, etag, json);
    }

    private boolean isShown(CachedCampaign campaign) {
        return isHidden == null
                || campaign.sales().stream()
                        .noneMatch(sale -> isHidden.test(sale.ref().id()));
    }
}
