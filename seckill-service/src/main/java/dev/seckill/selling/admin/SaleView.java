package dev.seckill.selling.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.selling.sale.Sale;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sale as operators see it.
 *
 * @param stock none if it has no limit
 * @param remaining none then too, and while Redis cannot say
 */
record SaleView(
        String id,
        long version,
        SaleState state,
        @Nullable Integer stock,
        @Nullable Integer remaining,
        int buckets,
        @JsonUnwrapped SaleTerms terms,
        @Nullable String seedHash,
        @Nullable String seed,
        Instant createdAt) {
    static SaleView of(Sale sale, Optional<StockLevel> level) {
        SaleSnapshot snapshot = sale.snapshot();
        SaleState state = snapshot.stateAt(
                System.currentTimeMillis(),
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
                sale.ref().buckets(),
                sale.terms(),
                snapshot.seedHash(),
                snapshot.shownSeed(),
                sale.createdAt());
    }
}
