package dev.seckill.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.limit.LargePageLimiter;
import dev.seckill.gateway.snapshot.ArchivedSaleLoader;
import dev.seckill.gateway.snapshot.CachedSale;
import dev.seckill.gateway.snapshot.ListedSale;
import dev.seckill.gateway.snapshot.SaleCache;
import dev.seckill.gateway.snapshot.SalePage;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Answers the public reads of one lane's sales, from memory unless they are archived.
 *
 * @param isHidden tests the id of a sale that this caller must not see, or is null if there can be none
 */
record SaleHandler(
        Lane lane,
        SaleCache sales,
        ArchivedSaleLoader archive,
        @Nullable Predicate<String> isHidden,
        Clock clock) {
    private static final Problem NOT_FOUND = Problem.of(ErrorCode.SALE_NOT_FOUND);
    private static final byte[] START = "{\"items\":[".getBytes(UTF_8);

    Mono<Reply> one(String saleId, @Nullable String ifNoneMatch) {
        boolean complete = sales.isComplete();
        CachedSale sale = sales.find(saleId);
        ListedSale archived = sale == null ? sales.findArchived(saleId) : null;
        if ((sale == null && archived == null) || (isHidden != null && isHidden.test(saleId))) {
            return Mono.just(Reply.of(complete ? NOT_FOUND : SaleCache.stillLoading()));
        }
        return sale != null
                ? Mono.just(replyWith(sale, ifNoneMatch))
                : Mono.fromFuture(archive.load(lane, List.of(requireNonNull(archived))), true)
                        .map(loaded ->
                                loaded.isEmpty() ? Reply.of(NOT_FOUND) : replyWith(loaded.getFirst(), ifNoneMatch));
    }

    private Reply replyWith(CachedSale sale, @Nullable String ifNoneMatch) {
        SalePage page = SalePage.of(sale, clock.millis());
        String etag = CacheableReplies.etagOf(page.digest());
        return CacheableReplies.matches(etag, ifNoneMatch)
                ? CacheableReplies.unchanged(lane, etag)
                : CacheableReplies.of(lane, etag, page.json());
    }

    /** Lists sales by concatenating their already encoded JSON, so that it costs little more than copying the bytes. */
    Mono<Reply> list(SaleQuery query, @Nullable String ifNoneMatch, LargePageLimiter largePages) {
        if (!sales.isComplete()) {
            return Mono.just(Reply.of(SaleCache.stillLoading()));
        }
        PageRequest request = query.page();
        long now = clock.millis();
        List<ListedSale> rest = sales.listed(
                        request.cursor(), query.earliestFirst(), query.states().contains(SaleState.ENDED))
                .orElseThrow(PageRequest::badCursor)
                .filter(sale -> query.states().contains(sale.stateAt(now)))
                .filter(query::takesCampaignOf)
                .filter(sale -> isHidden == null || !isHidden.test(sale.id()))
                .limit(request.rowsToFetch())
                .toList();
        Page<ListedSale> listed = request.pageOf(rest, ListedSale::id);
        return Mono.fromFuture(archive.load(lane, listed.items()), true)
                .flatMap(loaded -> replyWith(
                        new Page<>(loaded, listed.next()).map(sale -> SalePage.of(sale, now)),
                        ifNoneMatch,
                        largePages));
    }

    private Mono<Reply> replyWith(Page<SalePage> page, @Nullable String ifNoneMatch, LargePageLimiter largePages) {
        byte[] end = ("],\"next\":" + (page.next() == null ? "null" : Json.write(page.next())) + "}").getBytes(UTF_8);
        Hasher digest = Hashing.murmur3_128().newHasher().putBytes(end);
        int length = START.length + Math.max(0, page.items().size() - 1) + end.length;
        for (SalePage sale : page.items()) {
            digest.putLong(sale.digest().asLong());
            length += sale.json().length;
        }
        String etag = CacheableReplies.etagOf(digest.hash());
        int bytes = length;
        return CacheableReplies.matches(etag, ifNoneMatch)
                ? Mono.just(CacheableReplies.unchanged(lane, etag))
                : largePages.paced(
                        lane,
                        page.items().size(),
                        bytes,
                        () -> CacheableReplies.of(lane, etag, join(page.items(), end, bytes)));
    }

    private static byte[] join(List<SalePage> items, byte[] end, int bytes) {
        ByteBuffer json = ByteBuffer.allocate(bytes).put(START);
        for (SalePage sale : items) {
            if (json.position() > START.length) {
                json.put((byte) ',');
            }
            json.put(sale.json());
        }
        return json.put(end).array();
    }
}
