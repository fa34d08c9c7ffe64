package dev.seckill.common.sale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.json.Json;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** MySQL and Redis hold this JSON, and the previous release reads it during an upgrade. */
class SaleTermsTest {
    private static final String DEFAULTS = """
            {"productId":"p-1","kind":"GOODS","mode":"FIRST_COME","title":"Phone","subtitle":null,"rules":null\
            ,"imageUrl":null,"shopId":null,"price":9900,"listPrice":null,"faceValue":null,"currency":"CNY"\
            ,"entriesOpenAt":null,"startsAt":"2030-06-18T12:00:00Z","endsAt":"2030-06-18T13:00:00Z"\
            ,"validUntil":null,"draft":false,"waitlist":false,"maxQuantity":1,"onePerBuyer":true\
            ,"allowRebuy":true,"requiredScope":null,"buyerRefunds":false,"paymentWindowSeconds":1800\
            ,"paymentGraceSeconds":60,"holdExpiry":false,"maxClaimsPerSecond":10000,"burst":10000}""";
    private static final String EVERY_FIELD = """
            {"productId":"p-1","kind":"VOUCHER","mode":"DRAW","title":"代金券 🎟","subtitle":"Blue"\
            ,"rules":"No \\"resale\\"","imageUrl":"https://example.com/a.png","shopId":"shop-7"\
            ,"price":1000000000000,"listPrice":12000,"faceValue":10000,"currency":"CNY"\
            ,"entriesOpenAt":"2030-06-17T12:00:00.250Z","startsAt":"2030-06-18T12:00:00Z"\
            ,"endsAt":"2030-06-18T13:00:00Z","validUntil":"2030-07-01T00:00:00Z","draft":true,"waitlist":true\
            ,"maxQuantity":3,"onePerBuyer":true,"allowRebuy":false,"requiredScope":"member","buyerRefunds":true\
            ,"paymentWindowSeconds":600,"paymentGraceSeconds":5,"holdExpiry":true,"maxClaimsPerSecond":200\
            ,"burst":50}""";

    @Test
    void releasedTermsAreWrittenBackUnchanged() {
        assertThat(Json.write(Json.read(DEFAULTS, SaleTerms.class))).isEqualTo(DEFAULTS);
        assertThat(Json.write(Json.read(EVERY_FIELD, SaleTerms.class))).isEqualTo(EVERY_FIELD);
    }

    @Test
    void aReleasedSnapshotIsWrittenBackUnchanged() {
        String snapshot = """
                {"ref":{"lane":"REAL","id":"s0000001","shard":{"database":0,"table":3},"buckets":8},"version":2,\
                "position":"PAUSED","stock":100,"terms":%s,"draw":null}""".formatted(DEFAULTS);

        assertThat(Json.write(Json.read(snapshot, SaleSnapshot.class))).isEqualTo(snapshot);
    }

    @Test
    void aFieldOfALaterReleaseIsIgnored() {
        String later = DEFAULTS.replace("{", "{\"badge\":{\"text\":\"New\"},");

        assertThat(Json.read(later, SaleTerms.class)).isEqualTo(Json.read(DEFAULTS, SaleTerms.class));
    }

    @Test
    void aRehearsalIsPublishedAndKeepsTheLengthOfTheSale() {
        SaleTerms rehearsal =
                Json.read(EVERY_FIELD, SaleTerms.class).rehearsedAt(Instant.parse("2030-06-08T12:00:00Z"));

        assertThat(Json.write(rehearsal))
                .isEqualTo(EVERY_FIELD
                        .replace("\"2030-06-17T12:00:00.250Z\"", "null")
                        .replace("2030-06-18", "2030-06-08")
                        .replace("2030-07-01", "2030-06-21")
                        .replace("\"draft\":true", "\"draft\":false"));
    }
}
