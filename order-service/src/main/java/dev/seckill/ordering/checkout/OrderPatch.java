package dev.seckill.ordering.checkout;

import com.google.common.base.Strings;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.order.Delivery;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderDetails;
import dev.seckill.ordering.order.PriceAdjustment;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A change to an order's details. A field that is named replaces the old value, and null removes it.
 *
 * @param named the fields that the request names
 */
record OrderPatch(
        Set<String> named,
        @Nullable Delivery delivery,
        Map<String, String> metadata,
        List<PriceAdjustment> adjustments) {

    private static final int ITEMS_MAX = 20;
    private static final int TEXT_MAX = 255;

    static OrderPatch ofBuyer(JsonBody body) {
        Delivery delivery = body.object("delivery").map(OrderPatch::delivery).required();
        body.refuseOtherFields();
        return new OrderPatch(body.names(), delivery, Map.of(), List.of());
    }

    static OrderPatch ofShop(JsonBody body) {
        var patch = new OrderPatch(
                body.names(),
                body.object("delivery").map(OrderPatch::delivery).value(),
                body.object("metadata").map(OrderPatch::metadata).or(Map.of()),
                body.list(
                                "adjustments",
                                ITEMS_MAX,
                                (items, index) -> adjustment(items.object(index).required()))
                        .or(List.of()));
        body.refuseOtherFields();
        return patch;
    }

    Order applyTo(Order order) {
        OrderDetails old = order.details();
        OrderDetails edited = old.edited(
                named.contains("adjustments") ? adjustments : old.adjustments(),
                named.contains("metadata") ? metadata : old.metadata(),
                named.contains("delivery") ? delivery : old.delivery());
        long total = order.subtotal()
                + edited.shippingFee()
                + edited.adjustments().stream()
                        .mapToLong(PriceAdjustment::amount)
                        .sum();
        if (total < 0) {
            throw Problem.invalid("adjustments", "would take the total below 0, to " + total)
                    .toException();
        }
        return order.with(total, edited);
    }

    /** The address and the metadata may be personal, so the audit log only says that they were set. */
    Map<String, Object> forAuditLog() {
        return Map.of("fields", new TreeSet<>(named), "adjustments", adjustments);
    }

    private static Delivery delivery(JsonBody body) {
        var delivery = new Delivery(
                line(body, "name", 128).required(),
                optional(body, "phone", 32),
                optional(body, "country", 64),
                optional(body, "region", 128),
                optional(body, "city", 128),
                optional(body, "postalCode", 32),
                body
                        .list(
                                "lines",
                                4,
                                (lines, index) -> line(lines, index, TEXT_MAX).or(""))
                        .or(List.of())
                        .stream()
                        .filter(line -> !line.isEmpty())
                        .toList());
        body.refuseOtherFields();
        if (delivery.lines().isEmpty()) {
            throw Problem.invalid("delivery.lines", "must have a line of the street address")
                    .toException();
        }
        return delivery;
    }

    private static Map<String, String> metadata(JsonBody body) {
        if (body.names().size() > ITEMS_MAX
                || !body.names().stream().allMatch(name -> name.matches("[\\p{L}\\p{N}_. -]{1,40}"))) {
            throw Problem.invalid(
                            "metadata",
                            "must have at most " + ITEMS_MAX
                                    + " names, each of 1 to 40 letters, digits, spaces or any of _.-")
                    .toException();
        }
        Map<String, String> texts = new TreeMap<>();
        body.names()
                .forEach(name -> Optional.ofNullable(body.text(name, TEXT_MAX).value())
                        .ifPresent(text -> texts.put(name, text)));
        return texts;
    }

    private static PriceAdjustment adjustment(JsonBody body) {
        var adjustment = new PriceAdjustment(
                line(body, "label", 64).required(),
                body.whole("amount", -ClaimAccepted.PRICE_MAX, ClaimAccepted.PRICE_MAX)
                        .required());
        body.refuseOtherFields();
        return adjustment;
    }

    private static @Nullable String optional(JsonBody body, String name, int charactersMax) {
        return Strings.emptyToNull(line(body, name, charactersMax).value());
    }

    /** Pasted text often has line breaks or tabs in it, which have no place on a label. */
    private static JsonBody.Field<String> line(JsonBody body, String name, int charactersMax) {
        return body.text(name, charactersMax)
                .map(text -> text.replaceAll("\\p{Cc}+", " ").strip());
    }
}
