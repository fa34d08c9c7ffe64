package dev.seckill.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.limit.LargePageLimiter;
import dev.seckill.gateway.snapshot.CachedSale;
import dev.seckill.gateway.snapshot.SaleCache;
import dev.seckill.gateway.snapshot.SalePage;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Answers the public reads of one lane's sales, from memory.
 *
 * @param isHidden tests the id of a sale that this caller must not see, or is null if there can be none
 */
record SaleHandler(Lane lane, SaleCache sales, @Nullable Predicate<String> isHidden, Clock clock) {
    private static final byte[] START = "{\"items\":[".getBytes(UTF_8);

    Reply one(String saleId, @Nullable String ifNoneMatch) {
        boolean complete = sales.isComplete();
        CachedSale sale = sales.find(saleId);
        if (sale == null || (isHidden != null && isHidden.test(saleId))) {
            return Reply.of(complete ? Problem.of(ErrorCode.SALE_NOT_FOUND) : SaleCache.stillLoading());
        }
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
        List<CachedSale> rest = from(request.cursor(), query.earliestFirst()).stream()
                .filter(sale -> query.states()
                        .contains(sale.snapshot().stateAt(now, sale.stock().isSoldOut())))
                .filter(sale -> query.takesCampaignOf(sale.ref()))
                .filter(sale -> isHidden == null || !isHidden.test(sale.ref().id()))
                .limit(request.rowsToFetch())
                .toList();
        Page<SalePage> page = request.pageOf(rest, sale -> sale.ref().id()).map(sale -> SalePage.of(sale, now));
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

    private List<CachedSale> from(@Nullable String cursor, boolean earliestFirst) {
        if (cursor == null) {
            return earliestFirst ? sales.latestFirst().reversed() : sales.latestFirst();
        }
        return (earliestFirst ? sales.before(cursor) : sales.after(cursor)).orElseThrow(PageRequest::badCursor);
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
