package dev.seckill.loadtest.client;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP response with any status. */
public record Reply(int status, List<Map.Entry<String, String>> headers, String body) {

    public Optional<String> header(String name) {
        return headers.stream()
                .filter(header -> header.getKey().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(body);
    }

    /** Returns a field of the JSON body, or an empty string if it is absent or null. */
    public String text(String field) {
        JsonNode value = json().path(field);
        return value.isNull() ? "" : value.asString("");
    }

    public long number(String field) {
        return json().required(field).asLong();
    }

    /** Returns the error code, such as {@code SOLD_OUT}, or an empty string for a success. */
    public String code() {
        return text("code");
    }

    /** Returns the order id from an order, an accepted claim or a repeated claim. */
    public String orderId() {
        return text("orderId");
    }

    /** Returns this reply if it has the wanted status, and throws otherwise. */
    public Reply expect(int wanted) {
        if (status != wanted) {
            throw new CallFailedException("Expected a " + wanted + " but got " + this);
        }
        return this;
    }

    @Override
    public String toString() {
        return status + " " + body;
    }
}
