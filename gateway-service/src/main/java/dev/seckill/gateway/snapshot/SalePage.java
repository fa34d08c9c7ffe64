package dev.seckill.gateway.snapshot;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.seckill.common.feed.DrawView;
import dev.seckill.common.feed.OptionalTermsView;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.json.Json;
import dev.seckill.common.sale.Display;
import dev.seckill.common.sale.Limits;
import dev.seckill.common.sale.Offer;
import dev.seckill.common.sale.Pricing;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.common.sale.Window;
import org.jspecify.annotations.Nullable;

/**
 * A sale as buyers see it, encoded once for each change. The digest depends only on the content, so it is the same on
 * every gateway.
 */
@SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
public record SalePage(SaleSnapshot snapshot, CachedStock stock, SaleState state, byte[] json, HashCode digest) {
    /** The public fields of a sale. Its other terms, such as the claim rate, are shown only to operators. */
    private record View(
            String id,
            SaleState state,
            @Nullable Integer stock,
            @Nullable Integer remaining,
            @JsonUnwrapped @JsonIgnoreProperties("beacon") Offer offer,
            @JsonUnwrapped Display display,
            @JsonUnwrapped Pricing pricing,
            @JsonUnwrapped @JsonIgnoreProperties("draft") Window window,
            @JsonUnwrapped Limits limits,
            boolean buyerRefunds,
            int paymentWindowSeconds,
            @JsonUnwrapped OptionalTermsView optional,
            @JsonUnwrapped DrawView draw) {}

    public static SalePage of(CachedSale sale, long nowMillis) {
        SaleSnapshot snapshot = sale.snapshot();
        CachedStock stock = sale.stock();
        SaleState state = snapshot.stateAt(nowMillis, stock.isSoldOut());
        SalePage page = sale.page;
        if (page == null
                || page.snapshot.version() != snapshot.version()
                || !page.stock.equals(stock)
                || page.state != state) {
            byte[] json = Json.bytes(view(snapshot, stock.level(), state));
            page = new SalePage(
                    snapshot,
                    stock,
                    state,
                    json,
                    Hashing.farmHashFingerprint64().hashBytes(json));
            sale.page = page;
        }
        return page;
    }

    private static View view(SaleSnapshot sale, @Nullable StockLevel level, SaleState state) {
        SaleTerms terms = sale.terms();
        int remaining = state == SaleState.ENDED ? 0 : level == null ? sale.stock() : level.remaining();
        return new View(
                sale.ref().id(),
                state,
                sale.shown(sale.stock()),
                sale.shown(remaining),
                terms.offer(),
                terms.display(),
                terms.pricing(),
                terms.window(),
                terms.limits(),
                terms.payment().buyerRefunds(),
                terms.payment().paymentWindowSeconds(),
                OptionalTermsView.of(sale),
                DrawView.of(sale));
    }
}
