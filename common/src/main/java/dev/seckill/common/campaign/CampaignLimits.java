package dev.seckill.common.campaign;

import org.jspecify.annotations.Nullable;

/**
 * The most units that one buyer may have in live orders of a campaign. Null stands for no limit.
 *
 * @param maxUnitsPerProduct counts all variants and waves of one product id together
 */
public record CampaignLimits(
        @Nullable Integer maxUnitsPerBuyer, @Nullable Integer maxUnitsPerProduct) {

    public static final int UNITS_MAX = 1000;

    public boolean limitsAnything() {
        return maxUnitsPerBuyer != null || maxUnitsPerProduct != null;
    }
}
