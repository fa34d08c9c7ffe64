package dev.seckill.system.support;

import static dev.seckill.system.support.Checks.eventually;

import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The events that the shop's URL has not taken, as an operator sees them. */
public record FailedEvents(Operator operator) {
    public static final String ROUTE = "/admin/failed-events";

    public List<JsonNode> all() {
        return operator.list(ROUTE);
    }

    /** Waits until this many events of the order are listed, and returns them, newest first. */
    public List<JsonNode> awaitOf(String orderId, int count) {
        return eventually()
                .until(
                        () -> all().stream()
                                .filter(event ->
                                        event.path("orderId").asString("").equals(orderId))
                                .toList(),
                        events -> events.size() == count);
    }

    public Reply retry() {
        return operator.send(Request.post(ROUTE + "/retry"));
    }

    public Reply discard(String id) {
        return operator.send(Request.delete(ROUTE + "/" + id));
    }

    /** Retries until no failed event is left for the next test. The receiver must have stopped refusing them. */
    public void drain() {
        eventually().until(() -> retry().status() == 200 && all().isEmpty());
    }
}
