package dev.seckill.common.message;

import static com.google.common.base.Preconditions.checkArgument;

import dev.seckill.common.json.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A message on {@code order-events}. Delivered at least once. Within a version, fields and types are only added. */
public sealed interface Event permits OrderEvent, RefundDue, SaleClosed {
    int VERSION = 1;

    /** The same in every delivery of one event. */
    String eventId();

    String saleId();

    /** Empty for an event of another type. */
    static Optional<OrderEvent> readOrderEvent(byte @Nullable [] message) {
        JsonNode event = Json.read(message, JsonNode.class);
        checkArgument(
                event.path("version").asInt(0) == VERSION && event.path("type").isString(),
                "not an event of version %s",
                VERSION);
        return event.path("type").asString().startsWith("order.")
                ? Optional.of(Json.read(message, OrderEvent.class))
                : Optional.empty();
    }
}
