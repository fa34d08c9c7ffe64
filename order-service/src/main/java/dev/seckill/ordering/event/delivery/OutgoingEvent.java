package dev.seckill.ordering.event.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.json.Json;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** An event on its way to the shop's URL. The id of the order or the sale is empty if it has none. */
record OutgoingEvent(String eventId, String type, String orderId, String saleId, String body) {
    private static final Pattern EVENT_ID = Pattern.compile("[\\w-]{1,128}");

    /**
     * Parses a message, or returns empty if it is not a valid event. The seckill service consumes the same topic and
     * sends such a message to the dead-letter topic.
     */
    static Optional<OutgoingEvent> read(byte @Nullable [] message) {
        try {
            JsonNode event = Json.read(message, JsonNode.class);
            String saleId = event.path("saleId").asString("");
            return Optional.of(new OutgoingEvent(
                            event.path("eventId").asString(""),
                            event.path("type").asString(""),
                            OrderId.parse(event.path("orderId").asString(""))
                                    .map(OrderId::value)
                                    .orElse(""),
                            SaleIds.isWellFormed(saleId) ? saleId : "",
                            new String(message, UTF_8)))
                    .filter(read -> EVENT_ID.matcher(read.eventId()).matches());
        } catch (JacksonException | IllegalArgumentException unreadable) {
            return Optional.empty();
        }
    }

    /**
     * Returns the order's id, or the sale's if there is no order. The events of one subject are delivered in sequence.
     */
    String subject() {
        return orderId.isEmpty() ? saleId : orderId;
    }
}
