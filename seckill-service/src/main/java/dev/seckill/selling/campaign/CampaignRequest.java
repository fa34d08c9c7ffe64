package dev.seckill.selling.campaign;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.hash.Hashing;
import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What an operator asks a campaign to be, validated and with its defaults filled in. */
public record CampaignRequest(
        String title,
        ZoneId timeZone,
        @JsonUnwrapped CampaignLimits limits,
        @Nullable String currency,
        int buckets) {

    /** This is fewer than a sale has alone, because the work in the background grows with the buckets of all the sales together. */
    private static final int BUCKETS_DEFAULT = 4;

    public static CampaignRequest from(JsonBody body) {
        var request = new CampaignRequest(
                body.text("title", 255).required(),
                zone(body.text("timeZone", 64).required()),
                new CampaignLimits(
                        body.count("maxUnitsPerBuyer", 1, CampaignLimits.UNITS_MAX)
                                .value(),
                        body.count("maxUnitsPerProduct", 1, CampaignLimits.UNITS_MAX)
                                .value()),
                body.currency("currency").value(),
                body.count("buckets", 1, SaleRef.BUCKETS_MAX).or(BUCKETS_DEFAULT));
        body.refuseOtherFields();
        return request;
    }

    public static CampaignRequest of(Campaign campaign) {
        CampaignTerms terms = campaign.terms();
        return new CampaignRequest(
                terms.title(),
                terms.timeZone(),
                terms.limits(),
                campaign.currency(),
                campaign.ref().buckets());
    }

    CampaignTerms terms(long version) {
        return new CampaignTerms(version, title, timeZone, limits);
    }

    /** The catalogue stores the digest, so it leaves out absent fields. One that is added later then does not change it. */
    String digest() {
        Map<String, JsonNode> fields = new TreeMap<>();
        Json.read(Json.write(this), JsonNode.class).forEachEntry(fields::put);
        fields.values().removeIf(JsonNode::isNull);
        return Hashing.sha256().hashBytes(Json.bytes(fields)).toString();
    }

    private static ZoneId zone(String name) {
        if (!ZoneId.getAvailableZoneIds().contains(name) || name.startsWith("SystemV/")) {
            throw Problem.invalid("timeZone", "must be the name of an IANA time zone, such as Asia/Shanghai")
                    .toException();
        }
        return ZoneId.of(name);
    }
}
