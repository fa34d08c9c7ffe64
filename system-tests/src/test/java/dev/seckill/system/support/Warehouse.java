package dev.seckill.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The shop's receiver of events. */
public final class Warehouse {
    private final Queue<Delivery> deliveries = new ConcurrentLinkedQueue<>();
    private final String url = LoopbackServer.start(this::receive);
    private volatile boolean broken;

    /** One try, whether it was taken or refused. */
    public record Delivery(Map<String, List<String>> headers, String body, boolean taken) {
        public JsonNode event() {
            return JsonMapper.shared().readTree(body);
        }

        public String text(String field) {
            return event().path(field).asString("");
        }
    }

    String url() {
        return url;
    }

    /** While it is broken, it answers with a 500. */
    public void setBroken(boolean broken) {
        this.broken = broken;
    }

    public List<Delivery> deliveries() {
        return List.copyOf(deliveries);
    }

    /** Those that it took, each once. */
    public List<JsonNode> eventsOf(String saleId) {
        return deliveries.stream()
                .filter(delivery -> delivery.taken() && delivery.text("saleId").equals(saleId))
                .map(Delivery::event)
                .distinct()
                .toList();
    }

    private void receive(HttpExchange exchange) throws IOException {
        Map<String, List<String>> headers = new HashMap<>();
        exchange.getRequestHeaders().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
        var delivery =
                new Delivery(headers, new String(exchange.getRequestBody().readAllBytes(), UTF_8), !broken);
        deliveries.add(delivery);
        exchange.sendResponseHeaders(delivery.taken() ? 204 : 500, -1);
    }
}
