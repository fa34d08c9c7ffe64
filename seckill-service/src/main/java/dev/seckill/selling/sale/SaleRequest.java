package dev.seckill.selling.sale;

import com.google.common.hash.Hashing;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import java.time.Duration;

/** A new sale as the operator asked for it, checked and with its defaults filled in. */
public record SaleRequest(SaleTerms terms, int stock, int buckets) {
    private static final int SECONDS_MAX = (int) Duration.ofDays(30).toSeconds();
    private static final int RATE_MAX = 10_000_000;

    public static SaleRequest from(JsonBody body) {
        int rate = body.count("maxClaimsPerSecond", 1, RATE_MAX).or(10_000);
        var terms = new SaleTerms(
                body.text("productId", 128).required(),
                body.text("title", 255).required(),
                body.text("subtitle", 255).value(),
                body.text("rules", 1024).value(),
                body.text("imageUrl", 1024).value(),
                body.text("shopId", 128).value(),
                body.whole("price", 0, ClaimAccepted.PRICE_MAX).required(),
                body.whole("listPrice", 0, ClaimAccepted.PRICE_MAX).value(),
                body.currency("currency").required(),
                body.time("startsAt").required(),
                body.time("endsAt").required(),
                body.count("maxQuantity", 1, ClaimAccepted.QUANTITY_MAX).or(1),
                body.flag("allowRebuy").or(true),
                body.count("paymentWindowSeconds", 1, SECONDS_MAX).or(1800),
                body.count("paymentGraceSeconds", 0, SECONDS_MAX).or(60),
                rate,
                body.count("burst", 1, RATE_MAX).or(rate));
        var request = new SaleRequest(
                terms,
                body.count("stock", 1, Sale.STOCK_MAX).required(),
                body.count("buckets", 1, SaleRef.BUCKETS_MAX).or(8));
        body.refuseOtherFields();
        if (!terms.endsAt().isAfter(terms.startsAt())) {
            throw Problem.invalid("endsAt", "must be after startsAt").raise();
        }
        return request;
    }

    /** The same for two bodies that ask for the same sale, however they spell it. */
    String digest() {
        return Hashing.sha256().hashBytes(Json.bytes(this)).toString();
    }
}
