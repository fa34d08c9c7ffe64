package dev.seckill.selling.sale;

import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.sale.SaleTerms;
import org.jspecify.annotations.Nullable;

/** What the catalogue stores of a sale when it is added. */
record NewSaleRow(
        SaleRef ref,
        int stock,
        String terms,
        @Nullable String campaignTerms,
        String seed,
        @Nullable String key,
        String digest) {

    static NewSaleRow of(SaleRef ref, int stock, SaleTerms terms, @Nullable CampaignTerms campaign) {
        return new NewSaleRow(
                ref,
                stock,
                Json.write(terms),
                campaign == null ? null : Json.write(campaign),
                Sale.newSeed(),
                null,
                "");
    }

    NewSaleRow requestedWith(IdempotencyKey requestKey, SaleRequest request) {
        return new NewSaleRow(ref, stock, terms, campaignTerms, seed, requestKey.value(), request.digest());
    }
}
