package dev.seckill.loadtest.client;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A campaign, as one operator manages it. */
public record Campaign(Operator operator, String id) {

    private static final Duration ANSWERED_WITHIN = Duration.ofSeconds(60);

    /** Creates a campaign in CNY and in Shanghai's time zone, unless the given fields say otherwise. */
    public static Campaign create(Operator operator, Map<String, ?> fields) {
        Map<String, Object> body =
                new HashMap<>(Map.of("title", "618", "timeZone", "Asia/Shanghai", "currency", NewSale.CURRENCY));
        body.putAll(fields);
        Request create = Request.post("/admin/campaigns")
                .idempotencyKey(UUID.randomUUID().toString())
                .json(body);
        return new Campaign(
                operator,
                operator.sendWithRetries(create, ANSWERED_WITHIN).expect(201).text("id"));
    }

    /** A route of this campaign under {@code /admin}. */
    public String route(String rest) {
        return "/admin/campaigns/" + id + rest;
    }

    /** Opens one variant of a product as a sale of this campaign, and returns its id. */
    public String open(NewSale sale, String productId, String variant) {
        return operator.open(
                sale.with("campaignId", id).with("productId", productId).with("variant", variant));
    }

    public Reply importFile(String csv) {
        return operator.sendWithRetries(
                Request.post(route("/import"))
                        .header("Content-Type", "text/csv")
                        .body(csv),
                ANSWERED_WITHIN);
    }

    /** Publishes, pauses, resumes or ends every sale. */
    public Reply change(String action) {
        return operator.sendWithRetries(Request.post(route("/" + action)), ANSWERED_WITHIN);
    }

    public Reply page() {
        return operator.client().send(Request.get("/campaigns/" + id));
    }

    /** Waits until the gateway shows this many sales, and returns them in the page's order. */
    public List<JsonNode> awaitShown(int sales) {
        return Await.value(
                        ANSWERED_WITHIN,
                        () -> Optional.of(page().expect(200).json().findValues("variants").stream()
                                        .flatMap(JsonNode::valueStream)
                                        .toList())
                                .filter(shown -> shown.size() == sales))
                .orElseThrow(() -> new CallFailedException(
                        "The gateway does not show %d sales of campaign %s".formatted(sales, id)));
    }
}
