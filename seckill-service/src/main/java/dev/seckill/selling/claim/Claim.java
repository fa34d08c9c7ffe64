package dev.seckill.selling.claim;

import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.JsonBody;
import dev.seckill.common.message.ClaimAccepted;

/** What a buyer asks for. The reference is empty if there is none. */
record Claim(SaleRef sale, String buyerId, int quantity, String reference) {
    static Claim from(SaleRef sale, String buyerId, JsonBody body) {
        var claim = new Claim(
                sale,
                buyerId,
                body.count("quantity", 1, ClaimAccepted.QUANTITY_MAX).or(1),
                body.text("reference", ClaimAccepted.TEXT_MAX).or(""));
        body.refuseOtherFields();
        return claim;
    }
}
