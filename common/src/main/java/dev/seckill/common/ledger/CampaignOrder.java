package dev.seckill.common.ledger;

import dev.seckill.common.id.CampaignRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A live order, as far as it counts against the limits of its campaign. */
public record CampaignOrder(String buyerId, String productId, String orderId, int quantity) {

    /** Asks for the orders that follow one, or for the first ones. */
    public record PageQuery(CampaignRef campaign, @Nullable CampaignOrder after) {}

    public record Ids(CampaignRef campaign, List<String> orderIds) {}
}
