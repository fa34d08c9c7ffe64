package dev.seckill.common.claim;

import dev.seckill.common.id.Claimant;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.request.JsonBody;
import org.jspecify.annotations.Nullable;

/**
 * What a buyer asks for.
 *
 * @param reference empty if there is none
 * @param maxPrice the highest unit price that the buyer accepts, or null for any
 */
public record Claim(
        Claimant claimant,
        int quantity,
        String reference,
        @Nullable Long maxPrice) {
    public static Claim from(Claimant claimant, byte[] json) {
        if (json.length == 0) {
            return new Claim(claimant, 1, "", null);
        }
        JsonBody body = JsonBody.parse(json);
        var claim = new Claim(
                claimant,
                body.count("quantity", 1, ClaimAccepted.QUANTITY_MAX).or(1),
                body.text("reference", ClaimAccepted.TEXT_MAX).or(""),
                body.whole("maxPrice", 0, ClaimAccepted.PRICE_MAX).value());
        body.refuseOtherFields();
        return claim;
    }

    public String buyerId() {
        return claimant.buyerId();
    }
}
