package dev.seckill.loadtest.audit;

import static java.util.stream.Collectors.groupingBy;

import dev.seckill.loadtest.store.StoredCampaign;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules of a campaign's limits. */
final class CampaignRules {

    private CampaignRules() {}

    /** The ledger must satisfy these at every instant. */
    static List<Finding> inLedger(StoredCampaign campaign) {
        List<Finding> findings = new ArrayList<>();
        findings.addAll(overLimit(campaign, order -> "Buyer " + order.buyerId(), StoredCampaign.Limits::perBuyer));
        findings.addAll(overLimit(
                campaign,
                order -> "In product " + order.productId() + ", buyer " + order.buyerId(),
                StoredCampaign.Limits::perProduct));
        if (!liveIds(campaign).equals(campaign.counted().keySet())) {
            findings.add(Finding.Kind.DRIFT.about(
                    "counted",
                    1,
                    "The campaign has %,d live orders, and the ledger counts %,d others against its limits.",
                    campaign.orders().size(),
                    campaign.counted().size()));
        }
        return findings;
    }

    /** A claim or a release in transit breaks these for a moment. */
    static List<Finding> betweenStores(StoredCampaign campaign) {
        Set<String> live = campaign.isSelling() ? liveIds(campaign) : Set.of();
        return Stream.concat(
                        live.stream()
                                .filter(id -> !campaign.inRedis().contains(id))
                                .map(id -> Finding.Kind.PHANTOM.about(
                                        "allowance " + id,
                                        1,
                                        "Order %s is live, but Redis does not count it against the limits.",
                                        id)),
                        campaign.inRedis().stream()
                                .filter(id -> !live.contains(id))
                                .map(id -> Finding.Kind.STRANDED.about(
                                        "allowance " + id, 1, "Redis still counts order %s against the limits.", id)))
                .toList();
    }

    private static List<Finding> overLimit(
            StoredCampaign campaign,
            Function<StoredCampaign.Order, String> holderOf,
            ToIntFunction<StoredCampaign.Limits> limitOf) {
        List<Finding> findings = new ArrayList<>();
        campaign.orders().stream().collect(groupingBy(holderOf)).forEach((holder, orders) -> {
            int units = orders.stream().mapToInt(StoredCampaign.Order::quantity).sum();
            // A lowered limit leaves earlier orders alone, so an edited campaign is judged by the limits that they were
            // granted under.
            int limit = orders.stream()
                    .map(order -> campaign.wasEdited()
                            ? campaign.counted().getOrDefault(order.id(), campaign.limits())
                            : campaign.limits())
                    .mapToInt(limitOf)
                    .max()
                    .orElseThrow();
            if (units > limit) {
                findings.add(Finding.Kind.OVER_LIMIT.about(
                        holder, units - limit, "%s has %d units, and the limit is %d.", holder, units, limit));
            }
        });
        return findings;
    }

    private static Set<String> liveIds(StoredCampaign campaign) {
        return campaign.orders().stream().map(StoredCampaign.Order::id).collect(Collectors.toSet());
    }
}
