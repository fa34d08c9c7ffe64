package dev.seckill.gateway.sale;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.json.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A sale as buyers see it, encoded once for each change. */
record SalePage(SaleSnapshot snapshot, Supply supply, SaleState state, String json, String etag) {
    private record View(
            String id,
            SaleState state,
            @Nullable Integer stock,
            @Nullable Integer remaining,
            String productId,
            SaleTerms.Kind kind,
            SaleTerms.Mode mode,
            boolean waitlist,
            @Nullable Instant entriesOpenAt,
            @Nullable String seedHash,
            @Nullable String seed,
            String title,
            @Nullable String subtitle,
            @Nullable String rules,
            @Nullable String imageUrl,
            @Nullable String shopId,
            long price,
            @Nullable Long listPrice,
            @Nullable Long faceValue,
            String currency,
            Instant startsAt,
            @Nullable Instant endsAt,
            @Nullable Instant validUntil,
            int maxQuantity,
            boolean onePerBuyer,
            boolean allowRebuy,
            @Nullable String requiredScope,
            boolean buyerRefunds,
            int paymentWindowSeconds) {}

    static SalePage of(KnownSale sale, long nowMillis) {
        SaleSnapshot snapshot = sale.snapshot();
        Supply supply = sale.supply();
        SaleState state = snapshot.stateAt(nowMillis, supply.isSoldOut());
        SalePage page = sale.page;
        if (page == null
                || page.snapshot.version() != snapshot.version()
                || !page.supply.equals(supply)
                || page.state != state) {
            String json = Json.write(view(snapshot, supply.level(), state));
            page = new SalePage(snapshot, supply, state, json, etagOf(json));
            sale.page = page;
        }
        return page;
    }

    /** From the content alone, so that every gateway gives the same one. */
    static String etagOf(String json) {
        return "\"" + Hashing.farmHashFingerprint64().hashString(json, UTF_8) + "\"";
    }

    private static View view(SaleSnapshot sale, @Nullable StockLevel level, SaleState state) {
        SaleTerms terms = sale.terms();
        int remaining = state == SaleState.ENDED ? 0 : level == null ? sale.stock() : level.remaining();
        return new View(
                sale.ref().id(),
                state,
                sale.shown(sale.stock()),
                sale.shown(remaining),
                terms.productId(),
                terms.kind(),
                terms.mode(),
                terms.waitlist(),
                terms.entriesOpenAt(),
                sale.seedHash(),
                sale.shownSeed(),
                terms.title(),
                terms.subtitle(),
                terms.rules(),
                terms.imageUrl(),
                terms.shopId(),
                terms.price(),
                terms.listPrice(),
                terms.faceValue(),
                terms.currency(),
                terms.startsAt(),
                terms.endsAt(),
                terms.validUntil(),
                terms.maxQuantity(),
                terms.onePerBuyer(),
                terms.allowRebuy(),
                terms.requiredScope(),
                terms.buyerRefunds(),
                terms.paymentWindowSeconds());
    }
}
