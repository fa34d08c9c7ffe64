package dev.seckill.selling.admin;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.seckill.common.feed.DrawView;
import dev.seckill.common.feed.OptionalTermsView;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.sale.ClaimRate;
import dev.seckill.common.sale.Display;
import dev.seckill.common.sale.Limits;
import dev.seckill.common.sale.Offer;
import dev.seckill.common.sale.PaymentTerms;
import dev.seckill.common.sale.Pricing;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.common.sale.Window;
import dev.seckill.selling.sale.Sale;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sale as operators see it.
 *
 * @param stock null if the stock is unlimited
 * @param remaining null if the stock is unlimited or its level cannot be read from Redis
 * @param unsold the units of an ended sale that no order holds; null otherwise, or if the ledger was not asked or is down
 */
record SaleView(
        String id,
        long version,
        SaleState state,
        @Nullable Integer stock,
        @Nullable Integer remaining,
        @Nullable Integer unsold,
        int buckets,

        @JsonUnwrapped @JsonIgnoreProperties("beacon") Offer offer,
        @JsonUnwrapped Display display,
        @JsonUnwrapped Pricing pricing,
        @JsonUnwrapped Window window,
        @JsonUnwrapped Limits limits,
        @JsonUnwrapped PaymentTerms payment,
        @JsonUnwrapped ClaimRate rate,

        @JsonUnwrapped OptionalTermsView optional,
        @JsonUnwrapped DrawView draw,
        Instant createdAt) {
    static SaleView of(Sale sale, Optional<StockLevel> level, @Nullable Integer unsold, Instant now) {
        SaleSnapshot snapshot = sale.snapshot();
        SaleTerms terms = sale.terms();
        SaleState state = snapshot.stateAt(
                now.toEpochMilli(),
                level.filter(known -> known.remaining() == 0).isPresent());
        Integer remaining = state == SaleState.ENDED
                ? Integer.valueOf(0)
                : level.map(StockLevel::remaining).orElse(null);
        return new SaleView(
                sale.ref().id(),
                snapshot.version(),
                state,
                snapshot.shown(snapshot.stock()),
                remaining == null ? null : snapshot.shown(remaining),
                unsold == null ? null : snapshot.shown(unsold),
                sale.ref().buckets(),
                terms.offer(),
                terms.display(),
                terms.pricing(),
                terms.window(),
                terms.limits(),
                terms.payment(),
                terms.rate(),
                OptionalTermsView.of(snapshot),
                DrawView.of(snapshot),
                sale.createdAt());
    }
}
