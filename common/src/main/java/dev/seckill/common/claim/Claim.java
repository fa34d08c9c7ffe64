package dev.seckill.common.claim;

import dev.seckill.common.id.Claimant;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.request.JsonBody;

/** What a buyer asks for. The reference is empty if there is none. */
public record Claim(Claimant claimant, int quantity, String reference) {
    public static Claim from(Claimant claimant, byte[] json) {
        if (json.length == 0) {
            return new Claim(claimant, 1, "");
        }
        JsonBody body = JsonBody.parse(json);
        var claim = new Claim(
                claimant,
                body.count("quantity", 1, ClaimAccepted.QUANTITY_MAX).or(1),
                body.text("reference", ClaimAccepted.TEXT_MAX).or(""));
        body.refuseOtherFields();
        return claim;
    }

    public String buyerId() {
        return claimant.buyerId();
    }
}
