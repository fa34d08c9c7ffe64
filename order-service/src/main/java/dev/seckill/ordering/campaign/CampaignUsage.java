package dev.seckill.ordering.campaign;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.sale.SaleRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * What a batch's buyers have in one campaign, and the ledger's own check of the campaign's limits.
 *
 * <p>An operator may change a limit while claims are queued, and the claims of different sales reach the ledger in any order. A
 * buyer's units are therefore compared with the highest limit under which any of their orders was granted. The last of those
 * orders was checked against all the others, so this never rejects a claim that Redis was right to accept.
 */
public final class CampaignUsage {

    private final ListMultimap<String, CampaignMapper.Use> byBuyer = ArrayListMultimap.create();
    private final Map<String, CampaignMapper.Use> added = new LinkedHashMap<>();

    public CampaignUsage(List<CampaignMapper.Use> earlier) {
        earlier.forEach(use -> byBuyer.put(use.buyerId(), use));
    }

    /** Counts the claim and returns true, unless it is past a limit. */
    public boolean tryToAdd(SaleRow sale, ClaimAccepted claim) {
        CampaignLimits limits = requireNonNullElse(
                claim.campaignLimits(), new CampaignLimits(sale.maxUnitsPerBuyer(), sale.maxUnitsPerProduct()));
        var use = new CampaignMapper.Use(
                claim.buyerId(),
                sale.productId(),
                claim.quantity(),
                requireNonNullElse(limits.maxUnitsPerBuyer(), Integer.MAX_VALUE),
                requireNonNullElse(limits.maxUnitsPerProduct(), Integer.MAX_VALUE));
        List<CampaignMapper.Use> earlier = byBuyer.get(claim.buyerId());
        boolean fits = fits(use, earlier, CampaignMapper.Use::perBuyer)
                && fits(
                        use,
                        Iterables.filter(earlier, other -> other.productId().equals(use.productId())),
                        CampaignMapper.Use::perProduct);
        if (fits) {
            earlier.add(use);
            added.put(claim.orderId(), use);
        }
        return fits;
    }

    /** Returns what the batch has added, by order id. */
    Map<String, CampaignMapper.Use> added() {
        return added;
    }

    private static boolean fits(
            CampaignMapper.Use use, Iterable<CampaignMapper.Use> others, ToIntFunction<CampaignMapper.Use> limitOf) {
        long units = use.quantity();
        int limit = limitOf.applyAsInt(use);
        for (CampaignMapper.Use other : others) {
            units += other.quantity();
            limit = Math.max(limit, limitOf.applyAsInt(other));
        }
        return units <= limit;
    }
}
