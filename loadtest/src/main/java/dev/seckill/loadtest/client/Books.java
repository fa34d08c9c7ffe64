package dev.seckill.loadtest.client;

import tools.jackson.databind.JsonNode;

/** Where the services say that a sale's units are. A count that a stock with no limit does not have is -1. */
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
