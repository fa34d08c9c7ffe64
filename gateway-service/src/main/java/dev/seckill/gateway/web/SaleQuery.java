package dev.seckill.gateway.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.QueryChoices;
import dev.seckill.gateway.snapshot.ListedSale;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The query parameters of the public lists of sales and campaigns. */
record SaleQuery(PageRequest page, Set<SaleState> states, String campaignId, boolean earliestFirst) {
    static SaleQuery of(String uri) {
        Map<String, List<String>> query;
        try {
            query = new QueryStringDecoder(uri).parameters();
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("query", "is not validly encoded").toException();
        }
        return new SaleQuery(
                PageRequest.parse(first(query, "limit"), first(query, "cursor")),
                QueryChoices.parse("state", String.join(",", query.getOrDefault("state", List.of())), SaleState.class),
                Strings.nullToEmpty(first(query, "campaignId")),
                "earliest".equals(first(query, "order")));
    }

    /** The id {@code none} asks for the sales that belong to no campaign. */
    boolean takesCampaignOf(ListedSale sale) {
        return campaignId.isEmpty() || campaignId.equals(requireNonNullElse(sale.campaignId(), "none"));
    }

    private static @Nullable String first(Map<String, List<String>> query, String name) {
        return Iterables.getFirst(query.getOrDefault(name, List.of()), null);
    }
}
