package dev.seckill.common.message;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.json.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;

/** A message on {@code order-events}. Delivered at least once. Within a version, fields and types are only added. */
public sealed interface Event permits OrderEvent, RefundDue, SaleStarting, SaleClosed {
    int VERSION = 1;

    /** Returns the event's id, which is the same in every delivery of the event. */
    String eventId();

    String saleId();

    /** Reads an event that puts units back on sale. The result is empty for any other event. */
    static Optional<OrderEvent> readFreeing(byte @Nullable [] message) {
        JsonNode event = Json.read(message, JsonNode.class);
        checkArgument(
                event.path("version").asInt(0) == VERSION && event.path("type").isString(),
                "not an event of version %s",
                VERSION);
        return event.path("type").asString().startsWith("order.")
                        && !event.path("unitsFreed").equals(BooleanNode.FALSE)
                ? Optional.of(Json.read(message, OrderEvent.class))
                : Optional.empty();
    }
}
