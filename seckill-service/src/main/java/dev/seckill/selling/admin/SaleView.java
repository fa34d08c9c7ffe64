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
 * @param remaining none while Redis cannot say
 */
record SaleView(
        String id,
        long version,
        SaleState state,
        int stock,
        @Nullable Integer remaining,
        int buckets,
        @JsonUnwrapped SaleTerms terms,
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
                snapshot.stock(),
                remaining,
                sale.ref().buckets(),
                sale.terms(),
                sale.createdAt());
    }
}
