package dev.seckill.gateway.snapshot;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A campaign's place in the public list. It has at least one of its two parts.
 *
 * @param cached those of its sales that are in memory
 * @param firstArchived the earliest of its archived sales
 */
public record ListedCampaign(
        String id,
        @Nullable CachedCampaign cached,
        @Nullable ListedSale firstArchived) {

    public SaleState stateAt(long nowMillis) {
        return cached == null
                ? SaleState.ENDED
                : cached.page(nowMillis).summary().state();
    }

    public Stream<String> knownSaleIds() {
        return Stream.concat(
                Stream.ofNullable(cached)
                        .flatMap(campaign -> campaign.sales().stream())
                        .map(sale -> sale.ref().id()),
                Stream.ofNullable(firstArchived).map(ListedSale::id));
    }

    /** A campaign that has nothing in memory takes its terms from its first sale, and has no summary unless that is among the loaded ones. */
    public Optional<CampaignPage.Summary> summary(long nowMillis, Map<String, SaleSnapshot> loaded) {
        if (firstArchived == null) {
            return Optional.of(requireNonNull(cached).page(nowMillis).summary());
        }
        Instant archivedStart = Instant.ofEpochMilli(firstArchived.startMillis());
        return cached == null
                ? Optional.ofNullable(loaded.get(firstArchived.id()))
                        .map(SaleSnapshot::campaign)
                        .map(part -> CampaignPage.Summary.of(id, part.terms(), SaleState.ENDED, archivedStart))
                : Optional.of(CampaignPage.Summary.of(
                        id,
                        cached.terms(),
                        stateAt(nowMillis),
                        Comparators.min(
                                archivedStart, cached.page(nowMillis).summary().startsAt())));
    }
}
