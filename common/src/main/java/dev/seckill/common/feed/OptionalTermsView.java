package dev.seckill.common.feed;

import dev.seckill.common.sale.Challenge;
import dev.seckill.common.sale.EarlyAccess;
import dev.seckill.common.sale.SaleTerms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The terms that are stored only when they are set. The API always shows them, to buyers and operators alike. */
public record OptionalTermsView(
        long shippingFee,
        boolean needsDelivery,
        @Nullable String campaignId,
        @Nullable String variant,
        List<EarlyAccess> earlyAccess,
        @Nullable Integer maxRebuys,
        Challenge challenge) {

    public static OptionalTermsView of(SaleSnapshot sale) {
        SaleTerms terms = sale.terms();
        return new OptionalTermsView(
                terms.shipping().fee(),
                terms.shipping().needsAddress(),
                sale.ref().campaignId(),
                terms.grouping().variant(),
                terms.access().earlyStarts(),
                terms.access().maxRebuys(),
                terms.access().requiredChallenge());
    }
}
