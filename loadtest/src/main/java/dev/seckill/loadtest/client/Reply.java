package dev.seckill.loadtest.client;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a server answered, whatever the status. */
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

    /** A field of the body, or the empty text if it is absent or null. */
    public String text(String field) {
        JsonNode value = json().path(field);
        return value.isNull() ? "" : value.asString("");
    }

    public long number(String field) {
        return json().required(field).asLong();
    }

    /** A problem's stable code, such as {@code SOLD_OUT}. Empty for a success. */
    public String code() {
        return text("code");
    }

    /** Of an order, of an accepted claim, or of a repeated one. */
    public String orderId() {
        return text("orderId");
    }

    /** This reply, if it has that status. */
    public Reply expect(int wanted) {
        if (status != wanted) {
            throw new CallFailed("Expected a " + wanted + " but got " + this);
        }
        return this;
    }

    @Override
    public String toString() {
        return status + " " + body;
    }
}
