package dev.seckill.ordering.privacy;

import com.google.common.base.Strings;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.Pseudonyms;
import dev.seckill.common.json.Json;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Knows which fields of an event, or of an audit entry's details, may say who a buyer is. */
final class PersonalFields {

    private static final Pattern CODE = Pattern.compile("[A-Z]+(?:_[A-Z]+)+");

    private PersonalFields() {}

    /** A reason is one of Seckill's own codes, or else an operator's text, which may name anyone. */
    static @Nullable String erasedReason(@Nullable String reason) {
        return reason == null || CODE.matcher(reason).matches() ? reason : "REASON_ERASED";
    }

    /** Returns the document without them, if it is about an order that passes the test. Any other comes back as it is. */
    static String erasedFromEvent(String json, Predicate<String> isOrder, int buckets) {
        ObjectNode event = Json.read(json, ObjectNode.class);
        String orderId = event.path("orderId").asString("");
        if (orderId.isEmpty() || !isOrder.test(orderId)) {
            return json;
        }
        if (event.has("buyerId")) {
            Claimant nobody = Pseudonyms.of(
                    Claimant.of(
                            event.path("buyerId").asString(),
                            event.path("claimKey").asString("")),
                    orderId,
                    buckets);
            event.put("buyerId", nobody.buyerId())
                    .put("claimKey", Strings.emptyToNull(nobody.key()))
                    .putNull("reference")
                    .remove(List.of("delivery", "metadata"));
        }
        return withoutReason(event);
    }

    static String erasedFromAuditEntry(String details) {
        return withoutReason(Json.read(details, ObjectNode.class));
    }

    private static String withoutReason(ObjectNode document) {
        if (document.path("reason").isString()) {
            document.put("reason", erasedReason(document.path("reason").asString()));
        }
        return Json.write(document);
    }
}
