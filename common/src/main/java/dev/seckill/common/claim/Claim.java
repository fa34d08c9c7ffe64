package dev.seckill.common.claim;

import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.request.JsonBody;

/** What a buyer asks for. The reference is empty if there is none. */
public record Claim(String buyerId, int quantity, String reference) {
    public static Claim from(String buyerId, byte[] json) {
        if (json.length == 0) {
            return new Claim(buyerId, 1, "");
        }
        JsonBody body = JsonBody.parse(json);
        var claim = new Claim(
                buyerId,
                body.count("quantity", 1, ClaimAccepted.QUANTITY_MAX).or(1),
                body.text("reference", ClaimAccepted.TEXT_MAX).or(""));
        body.refuseOtherFields();
        return claim;
    }
}
