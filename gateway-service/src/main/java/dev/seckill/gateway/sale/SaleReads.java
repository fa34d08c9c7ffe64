package dev.seckill.gateway.sale;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.identity.ShadowSettings;
import dev.seckill.gateway.reply.Reply;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.util.RawValue;

/** Answers the public reads of one lane's sales, from memory. */
public record SaleReads(Lane lane, KnownSales sales) {
    public Reply one(String saleId, @Nullable String ifNoneMatch) {
        KnownSale sale = sales.find(saleId);
        if (sale == null) {
            return Reply.of(sales.isComplete() ? Problem.of(Code.SALE_NOT_FOUND) : stillLoading());
        }
        SalePage page = SalePage.of(sale, System.currentTimeMillis());
        return cacheable(page.json(), page.etag(), ifNoneMatch);
    }

    public Reply list(PageRequest request, @Nullable String ifNoneMatch) {
        if (!sales.isComplete()) {
            return Reply.of(stillLoading());
        }
        List<KnownSale> all = sales.latestFirst();
        int from = request.cursor() == null
                ? 0
                : Iterables.indexOf(all, sale -> sale.ref().id().equals(request.cursor())) + 1;
        if (request.cursor() != null && from == 0) {
            return Reply.of(Problem.invalid("cursor", "must be the value of next from the page before"));
        }
        long now = System.currentTimeMillis();
        String json = Json.write(
                request.pageOf(all.subList(from, all.size()), sale -> sale.ref().id())
                        .map(sale -> new RawValue(SalePage.of(sale, now).json())));
        return cacheable(json, SalePage.etagOf(json), ifNoneMatch);
    }

    public static Problem stillLoading() {
        return Problem.of(Code.UNAVAILABLE, "The gateway has not loaded the sales yet. Try again.");
    }

    private Reply cacheable(String json, String etag, @Nullable String ifNoneMatch) {
        // No shared cache may keep a shadow page, which has the address of a real one.
        String caching = lane == Lane.REAL ? "public, max-age=1" : "private, max-age=1";
        Map<String, String> headers = Map.of(
                "Content-Type",
                "application/json",
                "ETag",
                etag,
                "Cache-Control",
                caching,
                "Vary",
                ShadowSettings.HEADER);
        boolean unchanged = ifNoneMatch != null && (ifNoneMatch.contains(etag) || ifNoneMatch.equals("*"));
        return unchanged ? new Reply(304, headers, new byte[0]) : new Reply(200, headers, json.getBytes(UTF_8));
    }
}
