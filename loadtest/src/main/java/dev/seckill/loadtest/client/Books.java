package dev.seckill.loadtest.client;

import tools.jackson.databind.JsonNode;

/** Where the services say that a sale's units are. */
public record Books(int stock, int available, int queued, int pendingPayment, int sold, int unsold, boolean balanced) {

    static Books from(JsonNode json) {
        return new Books(
                json.required("stock").asInt(),
                json.required("available").asInt(),
                json.required("queued").asInt(),
                json.required("pendingPayment").asInt(),
                json.required("sold").asInt(),
                json.required("unsold").asInt(),
                json.required("balanced").asBoolean());
    }
}
