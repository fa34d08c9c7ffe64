package dev.seckill.selling.sale;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.sale.Offer;
import dev.seckill.common.sale.SaleTerms;
import tools.jackson.databind.JsonNode;

/** A new sale as the operator asked for it, validated and with its defaults filled in. */
public record SaleRequest(SaleTerms terms, int stock, int buckets) {
    public static SaleRequest from(JsonBody body) {
        SaleTerms terms = SaleTermsParser.parse(body);
        JsonBody.Field<Integer> stock = body.count("stock", 1, Sale.STOCK_MAX);
        var request = new SaleRequest(
                terms,
                terms.offer().kind() == Offer.Kind.VOUCHER ? stock.or(SaleSnapshot.UNLIMITED) : stock.required(),
                body.count("buckets", 1, SaleRef.BUCKETS_MAX).or(SaleRef.BUCKETS_DEFAULT));
        body.refuseOtherFields();
        return request;
    }

    /** The digest is the same for two bodies that ask for the same sale, however they spell it. */
    String digest() {
        return SaleRequestDigest.of(Json.read(Json.write(terms), JsonNode.class), stock, buckets);
    }
}
