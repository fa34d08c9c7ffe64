package dev.seckill.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plays the shop's endpoint for events, and records every delivery. */
public final class FakeEventReceiver {
    private final Queue<Delivery> deliveries = new ConcurrentLinkedQueue<>();
    private final Queue<Predicate<Delivery>> refusals = new ConcurrentLinkedQueue<>();
    private final Map<Predicate<Delivery>, DelayedReplies> holds = new ConcurrentHashMap<>();
    private final String url = LoopbackServer.start(this::receive);
    private volatile boolean broken;

    /** One delivery attempt, which was either accepted or refused. */
    public record Delivery(Map<String, List<String>> headers, String body, Instant at, boolean taken) {
        public JsonNode event() {
            return JsonMapper.shared().readTree(body);
        }

        public String text(String field) {
            return event().path(field).asString("");
        }
    }

    public String url() {
        return url;
    }

    /** While it is broken, it answers with a 500. */
    public void setBroken(boolean broken) {
        this.broken = broken;
    }

    /** Answers the deliveries that match with a 500, until {@link #takeEverything}. */
    public void refuse(Predicate<Delivery> which) {
        refusals.add(which);
    }

    public void refuseEventsOf(String orderId) {
        refuse(delivery -> delivery.text("orderId").equals(orderId));
    }

    public void takeEverything() {
        refusals.clear();
    }

    /** Delays the replies to the deliveries that match. */
    public DelayedReplies hold(Predicate<Delivery> which) {
        var hold = new DelayedReplies();
        holds.put(which, hold);
        return hold;
    }

    /** Returns every delivery attempt for this order, in the order of arrival. */
    public List<Delivery> deliveriesOf(String orderId) {
        return deliveries.stream()
                .filter(delivery -> delivery.body().contains(orderId))
                .toList();
    }

    public List<Delivery> deliveries() {
        return List.copyOf(deliveries);
    }

    /** Returns the sale's events that were accepted, without duplicates. */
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
        var offered = new Delivery(
                headers, new String(exchange.getRequestBody().readAllBytes(), UTF_8), Instant.now(), false);
        boolean taken = !broken && refusals.stream().noneMatch(refusal -> refusal.test(offered));
        var delivery = new Delivery(headers, offered.body(), offered.at(), taken);
        deliveries.add(delivery);
        holds.forEach((which, hold) -> {
            if (which.test(delivery)) {
                hold.await();
            }
        });
        exchange.sendResponseHeaders(delivery.taken() ? 204 : 500, -1);
    }
}
