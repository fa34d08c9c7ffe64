package dev.seckill.selling.sale;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.json.Json;
import dev.seckill.common.request.JsonBody;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** The catalogue stores these digests, so a retry that arrives after an upgrade must still produce them. */
class SaleRequestDigestTest {
    private static final String REQUIRED_FIELDS = """
            "productId": "p-1", "title": "Phone", "price": 9900, "currency": "CNY",
            "startsAt": "2030-06-18T20:00:00+08:00\"""";
    private static final String GOODS = REQUIRED_FIELDS + ", \"endsAt\": \"2030-06-18T13:00:00Z\", \"stock\": 100";
    private static final String GOODS_DIGEST = "edb18a7e798a750f91ccee27833065b0374c9ac70bbde6d8d2b5636de1cfbf9b";
    private static final String EVERY_FIELD = """
            "productId":"p-1","kind":"VOUCHER","mode":"DRAW","title":"代金券 🎟","subtitle":"Blue"\
            ,"rules":"No \\"resale\\"","imageUrl":"https://example.com/a.png","shopId":"shop-7"\
            ,"price":1000000000000,"listPrice":12000,"faceValue":10000,"currency":"CNY"\
            ,"entriesOpenAt":"2030-06-17T12:00:00.250Z","startsAt":"2030-06-18T12:00:00Z"\
            ,"endsAt":"2030-06-18T13:00:00Z","validUntil":"2030-07-01T00:00:00Z","draft":true,"waitlist":true\
            ,"maxQuantity":3,"onePerBuyer":true,"allowRebuy":false,"requiredScope":"member","buyerRefunds":true\
            ,"paymentWindowSeconds":600,"paymentGraceSeconds":5,"holdExpiry":true,"maxClaimsPerSecond":200\
            ,"burst":50,"stock":7,"buckets":2""";

    @Test
    void aRequestWithOnlyTheRequiredFieldsKeepsItsReleasedDigest() {
        assertThat(digestOf(GOODS)).isEqualTo(GOODS_DIGEST);
    }

    @Test
    void spellingADefaultOutDoesNotChangeTheDigest() {
        assertThat(digestOf("\"buckets\": 8, \"allowRebuy\": true, \"subtitle\": null, " + GOODS))
                .isEqualTo(GOODS_DIGEST);
    }

    @Test
    void aVoucherWithoutALimitKeepsItsReleasedDigest() {
        assertThat(digestOf(REQUIRED_FIELDS + ", \"kind\": \"VOUCHER\""))
                .isEqualTo("bd0742a1e34280d3cbb4e3eb1e17adb9ce67ea8ff1425df51f0ddec300a5be9c");
    }

    @Test
    void aRequestWithEveryFieldKeepsItsReleasedDigest() {
        assertThat(digestOf(EVERY_FIELD)).isEqualTo("6435f299ff4a9928c7228fb393ad7894accac96c2933563040059b0c554331d9");
    }

    @Test
    void aFieldOfALaterReleaseCountsOnlyWhenItIsSet() {
        ObjectNode terms = Json.read(
                Json.write(SaleTermsParser.parse(JsonBody.parse(("{" + GOODS + "}").getBytes(UTF_8)))),
                ObjectNode.class);

        assertThat(SaleRequestDigest.of(terms.putNull("badge"), 100, 8)).isEqualTo(GOODS_DIGEST);
        assertThat(SaleRequestDigest.of(terms.put("badge", "New"), 100, 8)).isNotEqualTo(GOODS_DIGEST);
    }

    private static String digestOf(String fields) {
        return SaleRequest.from(JsonBody.parse(("{" + fields + "}").getBytes(UTF_8)))
                .digest();
    }
}
