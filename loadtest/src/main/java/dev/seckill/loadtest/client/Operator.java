package dev.seckill.loadtest.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The routes under {@code /admin}. A method that returns no {@link Reply} throws {@link CallFailedException} on a refusal. */
public record Operator(SeckillClient client, String token) {

    private static final Duration ANNOUNCED_WITHIN = Duration.ofSeconds(20);
    private static final int PAGE_SIZE = 1_000;
    private static final int PAGES_MAX = 10_000;

    public Reply create(NewSale sale) {
        return send(Request.post("/admin/sales").json(sale.fields()));
    }

    /** Creates the sale, and returns its id once the gateway knows it. */
    public String open(NewSale sale) {
        // After a 503 the sale may already exist, so the idempotency key stops the retry from creating a second one.
        Request create = Request.post("/admin/sales")
                .idempotencyKey(UUID.randomUUID().toString())
                .json(sale.fields());
        String saleId = sendWithRetries(create, ANNOUNCED_WITHIN).expect(201).text("id");
        if (!Await.until(ANNOUNCED_WITHIN, () -> client.sale(saleId).status() == 200)) {
            throw new CallFailedException("The gateway has not heard of sale " + saleId);
        }
        return saleId;
    }

    public Reply sale(String saleId) {
        return send(Request.get(route(saleId, "")));
    }

    public Reply pause(String saleId) {
        return send(Request.post(route(saleId, "/pause")));
    }

    public Reply resume(String saleId) {
        return send(Request.post(route(saleId, "/resume")));
    }

    public Reply end(String saleId) {
        return send(Request.post(route(saleId, "/end")));
    }

    /** Brings a draw forward to this moment. */
    public Reply startNow(String saleId) {
        return send(Request.patch(route(saleId, ""))
                .json(Map.of("startsAt", Instant.now().toString())));
    }

    public Reply line(String saleId) {
        return send(Request.get(route(saleId, "/line.csv")));
    }

    public Reply reconcile(String saleId) {
        return send(Request.post(route(saleId, "/reconcile")));
    }

    /** Rebuilds the sale in Redis, even if nothing has drifted. */
    public Reply rebuild(String saleId) {
        return send(Request.post(route(saleId, "/reconcile")).json(Map.of("rebuild", true)));
    }

    public Reply adjustStock(String saleId, int delta, String idempotencyKey) {
        return send(Request.post(route(saleId, "/stock-adjustments"))
                .idempotencyKey(idempotencyKey)
                .json(Map.of("delta", delta)));
    }

    public Books books(String saleId) {
        return Books.from(send(Request.get(route(saleId, "/books"))).expect(200).json());
    }

    public Reply funnel(String saleId) {
        return send(Request.get(route(saleId, "/funnel")));
    }

    public List<JsonNode> orders(String saleId) {
        return list(route(saleId, "/orders"));
    }

    public List<JsonNode> refunds(String saleId) {
        return list(route(saleId, "/refunds"));
    }

    public Reply order(String orderId) {
        return send(Request.get("/admin/orders/" + orderId));
    }

    public Reply banBuyer(String buyerId) {
        return ban("BUYER", buyerId);
    }

    public Reply banAddress(String addressOrRange) {
        return ban("IP", addressOrRange);
    }

    public List<JsonNode> blacklist() {
        return list("/admin/blacklist");
    }

    public Reply liftBan(String banId) {
        return send(Request.delete("/admin/blacklist/" + banId));
    }

    public Reply health() {
        return send(Request.get("/admin/health"));
    }

    /** Returns whether the health report shows nothing waiting in these queues, such as {@code outbox}. */
    public boolean hasNoBacklogIn(String... queues) {
        JsonNode backlog = health().json().path("backlog");
        return Stream.of(queues).allMatch(queue -> backlog.path(queue).asLong(-1) == 0);
    }

    public Reply replayDeadLetters() {
        return send(Request.post("/admin/dead-letters/replay"));
    }

    /** Returns the items of every page of a list. */
    public List<JsonNode> list(String route) {
        return list(route, item -> item);
    }

    /** Reads every page of a list, and keeps only what the mapper makes of each item. */
    public <T> List<T> list(String route, Function<JsonNode, T> mapper) {
        List<T> items = new ArrayList<>();
        String firstPage = (route.contains("?") ? "&" : "?") + "limit=" + PAGE_SIZE;
        String query = firstPage;
        for (int pages = 0; pages < PAGES_MAX; pages++) {
            JsonNode page = send(Request.get(route + query)).expect(200).json();
            page.required("items").forEach(item -> items.add(mapper.apply(item)));
            if (!page.hasNonNull("next")) {
                return items;
            }
            query = firstPage + "&cursor=" + URLEncoder.encode(page.path("next").asString(), UTF_8);
        }
        throw new CallFailedException(route + " has more than " + PAGES_MAX + " pages");
    }

    /** Sends the request again for as long as it gets a 503 or no reply, up to the timeout. */
    public Reply sendWithRetries(Request request, Duration timeout) {
        return Await.value(timeout, () -> Optional.of(send(request)).filter(reply -> reply.status() != 503))
                .orElseGet(() -> send(request));
    }

    /** Sends the request with this operator's token. */
    public Reply send(Request request) {
        return client.send(request.bearer(token));
    }

    private Reply ban(String type, String value) {
        return send(Request.post("/admin/blacklist").json(Map.of("type", type, "value", value)));
    }

    private static String route(String saleId, String rest) {
        return "/admin/sales/" + saleId + rest;
    }
}
