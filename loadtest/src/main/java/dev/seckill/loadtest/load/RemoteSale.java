package dev.seckill.loadtest.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.load.generator.Endpoint;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One sale of any deployment, as an operator of its lane sees it. */
final class RemoteSale implements AutoCloseable {
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration ANNOUNCED_WITHIN = Duration.ofSeconds(20);
    private static final Duration DRAW_MARGIN = Duration.ofSeconds(10);
    private static final int QUOTED_CHARACTERS_MAX = 300;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CALL_TIMEOUT)
            .build();
    private final Endpoint endpoint;
    private final Lane lane;
    private final String id;
    private final String token;

    RemoteSale(Endpoint endpoint, Lane lane, String id, String operatorToken) {
        this.endpoint = endpoint;
        this.lane = lane;
        this.id = id;
        this.token = operatorToken;
    }

    boolean exists() {
        Reply reply = call("GET", admin(""), "");
        return reply.status() != 404 && expect("read", reply).isObject();
    }

    String title() {
        return expect("read", call("GET", admin(""), "")).path("title").asString("");
    }

    boolean isDraw() {
        return expect("read", call("GET", admin(""), ""))
                .path("mode")
                .asString("")
                .equals("DRAW");
    }

    /** The shadow twin starts, or is drawn, when a run of this length is over. */
    void openRehearsal(Duration run) {
        expect(
                "rehearse",
                call(
                        "POST",
                        admin("/rehearsal"),
                        startingAt(Instant.now().plus(run).plus(DRAW_MARGIN))));
    }

    /** Only the twin can tell whether it is a draw: a tester's token does not open the real sale. */
    void startUnlessDraw() {
        if (!isDraw()) {
            expect("start", call("PATCH", admin(""), startingAt(Instant.now())));
            Await.until(
                    ANNOUNCED_WITHIN,
                    () -> read("/sales/" + id)
                            .filter(sale -> sale.path("state").asString("").equals("OPEN"))
                            .isPresent());
        }
    }

    /** Whether the sale's first winners have their orders, so far as there were buyers for them. */
    boolean hasItsWinners(long buyers) {
        return books().filter(books -> books.path("queued").asLong(1) == 0
                        && (books.path("available").asLong(1) == 0
                                || books.path("pendingPayment").asLong(0)
                                                + books.path("sold").asLong(0)
                                        >= buyers))
                .isPresent();
    }

    /** The buyer of each written order, unless the server has stopped answering. */
    Optional<List<String>> winners() {
        List<String> buyers = new ArrayList<>();
        for (String cursor = ""; ; ) {
            JsonNode page = read(admin("/orders?limit=1000" + cursor)).orElse(null);
            if (page == null) {
                return Optional.empty();
            }
            page.path("items").forEach(order -> buyers.add(order.path("buyerId").asString("")));
            if (!page.hasNonNull("next")) {
                return Optional.of(buyers);
            }
            cursor = "&cursor=" + URLEncoder.encode(page.path("next").asString(), UTF_8);
        }
    }

    private static String startingAt(Instant time) {
        return JsonMapper.shared()
                .writeValueAsString(
                        Map.of("startsAt", time.truncatedTo(ChronoUnit.SECONDS).toString()));
    }

    void awaitOnOffer() {
        if (!Await.until(ANNOUNCED_WITHIN, () -> remaining().isPresent())) {
            throw new LauncherException("The gateway does not offer sale %s in the %s lane.".formatted(id, lane));
        }
    }

    void purgeRehearsal() {
        expect("purge the rehearsal of", call("DELETE", admin("/rehearsal"), ""));
    }

    /** What buyers are told, from the gateway's memory. */
    Optional<Long> remaining() {
        return read("/sales/" + id).map(sale -> sale.path("remaining").asLong(0));
    }

    /** Requests by the layer that answered them, over all gateways. */
    Optional<Map<String, Long>> funnel() {
        return read(admin("/funnel")).map(funnel -> {
            Map<String, Long> layers = new LinkedHashMap<>();
            funnel.path("layers").forEachEntry((layer, count) -> layers.put(layer, count.asLong(0)));
            return layers;
        });
    }

    Optional<JsonNode> books() {
        return read(admin("/books"));
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    /** Empty on any failure: a server that the load has brought down must not cost the run its report. */
    private Optional<JsonNode> read(String route) {
        try {
            return Optional.of(expect("read", call("GET", route, "")));
        } catch (LauncherException unanswered) {
            return Optional.empty();
        }
    }

    private String admin(String rest) {
        return "/admin/sales/" + id + rest;
    }

    private JsonNode expect(String deed, Reply reply) {
        String answer = reply.toString().replaceAll("\\p{Cc}+", " ");
        String failure = "Cannot %s sale %s in the %s lane. %s answered: %s"
                .formatted(
                        deed,
                        id,
                        lane,
                        endpoint,
                        answer.substring(0, Math.min(answer.length(), QUOTED_CHARACTERS_MAX)));
        if (reply.status() / 100 != 2) {
            throw new LauncherException(failure);
        }
        try {
            return reply.json();
        } catch (JacksonException e) {
            throw new LauncherException(failure, e);
        }
    }

    private Reply call(String method, String route, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(endpoint + Request.API + route))
                .timeout(CALL_TIMEOUT)
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (lane == Lane.SHADOW) {
            request.header("X-Pressure-Test", "true");
        }
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(response.statusCode(), List.of(), response.body());
        } catch (IOException e) {
            throw new LauncherException("No reply from %s: %s".formatted(endpoint, e), e);
        } catch (InterruptedException e) {
            throw LauncherException.interrupted(e);
        }
    }
}
