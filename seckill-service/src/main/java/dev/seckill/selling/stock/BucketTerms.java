package dev.seckill.selling.stock;

import static java.util.stream.Collectors.toMap;

import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.json.Json;
import dev.seckill.common.sale.EarlyAccess;
import dev.seckill.common.sale.SaleTerms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A sale's terms as the scripts read them from a bucket. */
final class BucketTerms {

    private BucketTerms() {}

    /** Returns the version, followed by each field's name and value. Fields are never removed, so one that is not set is empty. */
    static List<Object> of(SaleSnapshot sale) {
        SaleTerms terms = sale.terms();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("switch", sale.position().isFinal() ? SaleSnapshot.OperatorState.ENDED : sale.position());
        fields.put("startsAt", terms.window().startsAt().toEpochMilli());
        fields.put("endsAt", terms.window().lastsUntilMillis());
        fields.put("draft", terms.window().draft());
        fields.put("price", terms.pricing().price());
        fields.put("maxQuantity", terms.limits().maxQuantity());
        fields.put("allowRebuy", terms.limits().allowRebuy());
        fields.put("maxRebuys", Objects.toString(terms.access().maxRebuys(), ""));
        fields.put("waitlist", terms.limits().waitlist());
        fields.put("entriesOpenAt", terms.entriesOpenAtMillis());
        fields.put("awaitsDraw", sale.awaitsDraw());
        fields.put(
                "earlyAccess",
                Json.write(terms.access().earlyStarts().stream()
                        .collect(toMap(
                                EarlyAccess::scope, early -> early.startsAt().toEpochMilli()))));
        CampaignLimits limits = sale.campaignLimits();
        if (limits != null) {
            fields.put("productId", terms.offer().productId());
            fields.put("campaignLimits", Json.write(limits));
        }
        List<Object> arguments = new ArrayList<>(List.of(sale.version()));
        fields.forEach((name, value) -> Collections.addAll(arguments, name, value));
        return arguments;
    }
}
