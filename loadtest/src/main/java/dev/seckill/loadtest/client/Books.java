package dev.seckill.loadtest.client;

import tools.jackson.databind.JsonNode;

/** A sale's units as the services report them. Counts that do not apply to an unlimited stock are -1. */
public record Books(int stock, int available, int queued, int pendingPayment, int sold, int unsold, boolean balanced) {

    static Books from(JsonNode json) {
        return new Books(
                json.required("stock").asInt(-1),
                json.required("available").asInt(-1),
                json.required("queued").asInt(),
                json.required("pendingPayment").asInt(),
                json.required("sold").asInt(),
                json.required("unsold").asInt(-1),
                json.required("balanced").asBoolean());
    }
}
