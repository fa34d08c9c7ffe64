package dev.seckill.loadtest.generator;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.CallFailedException;
import dev.seckill.loadtest.client.ChallengeSolver;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.client.SimulatedAddresses;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One sale of any deployment, as an operator of its lane sees it. */
final class RemoteSale implements AutoCloseable {
    private static final Duration ANNOUNCED_WITHIN = Duration.ofSeconds(20);
    private static final Duration DRAW_MARGIN = Duration.ofSeconds(10);
    private static final Duration SIGNED_IN_WITHIN = Duration.ofMinutes(15);
    private static final Duration QUICK_DRAW_MAX = Duration.ofSeconds(10);
    private static final int QUOTED_CHARACTERS_MAX = 300;

    private final Endpoint endpoint;
    private final Lane lane;
    private final String id;
    private final Operator operator;

    RemoteSale(Endpoint endpoint, Lane lane, String id, String operatorToken) {
        this.endpoint = endpoint;
        this.lane = lane;
        this.id = id;
        this.operator = new Operator(SeckillClient.withoutKeys(endpoint.url(), lane), operatorToken);
    }

    boolean exists() {
        Reply reply = operator.sale(id);
        return reply.status() != 404 && expect("read", reply).isObject();
    }

    String title() {
        return term("title");
    }

    boolean isDraw() {
        return term("mode").equals("DRAW");
    }

    /** Throws if the challenge is a real captcha, which no load test can solve. */
    boolean hasChallenge() {
        String challenge = term("challenge");
        if (challenge.equals("CAPTCHA") && lane == Lane.REAL) {
            throw new LauncherException(
                    "Sale %s has a captcha, so it can be loaded only in the shadow lane.".formatted(id));
        }
        return !challenge.isEmpty() && !challenge.equals("NONE");
    }

    String passFor(String token) {
        try {
            return ChallengeSolver.passOf(new Buyer(operator.client(), "", token, SimulatedAddresses.next()), id);
        } catch (CallFailedException e) {
            throw new LauncherException("Cannot get a pass for sale %s: %s".formatted(id, e.getMessage()), e);
        }
    }

    Optional<String> requiredScope() {
        return Optional.of(term("requiredScope")).filter(scope -> !scope.isEmpty());
    }

    /**
     * Opens the shadow copy, which is the only place where a tester can read the sale's terms. Its start is set far
     * enough ahead to sign the buyers' tokens and get their passes.
     */
    void openRehearsal(Duration run) {
        Instant start = Instant.now().plus(SIGNED_IN_WITHIN).plus(run).plus(DRAW_MARGIN);
        expect("rehearse", operator.send(Request.post(admin("/rehearsal")).json(startingAt(start))));
    }

    /** Opens the sale now. A quick draw keeps its few seconds, and any other draw is made after a run of this length. */
    void startRehearsal(Duration run) {
        Instant now = Instant.now();
        Map<String, String> times = !isDraw()
                ? startingAt(now)
                : Map.of(
                        "entriesOpenAt",
                        now.toString(),
                        "startsAt",
                        now.plus(quickDraw().orElse(run.plus(DRAW_MARGIN))).toString());
        Instant start = Instant.parse(
                expect("start", operator.send(Request.patch(admin("")).json(times)))
                        .path("startsAt")
                        .asString());
        Await.until(
                ANNOUNCED_WITHIN,
                () -> read("/sales/" + id)
                        .filter(sale ->
                                Instant.parse(sale.path("startsAt").asString()).equals(start))
                        .isPresent());
    }

    private Optional<Duration> quickDraw() {
        return Optional.of(term("entriesOpenAt"))
                .filter(time -> !time.isEmpty())
                .map(time -> Duration.between(Instant.parse(time), Instant.parse(term("startsAt"))))
                .filter(entries -> entries.compareTo(QUICK_DRAW_MAX) <= 0);
    }

    /** Returns whether no claim is queued, and either the stock is gone or every buyer has an order. */
    boolean hasItsWinners(long buyers) {
        return books().filter(books -> books.path("queued").asLong(1) == 0
                        && (books.path("available").asLong(1) == 0
                                || books.path("pendingPayment").asLong(0)
                                                + books.path("sold").asLong(0)
                                        >= buyers))
                .isPresent();
    }

    /** Returns the buyer of each written order, or nothing if the server has stopped answering. */
    Optional<List<String>> winners() {
        return attempt(() ->
                operator.list(admin("/orders"), order -> order.path("buyerId").asString("")));
    }

    private static Map<String, String> startingAt(Instant time) {
        return Map.of("startsAt", time.truncatedTo(ChronoUnit.SECONDS).toString());
    }

    void awaitOnOffer() {
        if (!Await.until(ANNOUNCED_WITHIN, () -> remaining().isPresent())) {
            throw new LauncherException("The gateway does not offer sale %s in the %s lane.".formatted(id, lane));
        }
    }

    void purgeRehearsal() {
        expect("purge the rehearsal of", operator.send(Request.delete(admin("/rehearsal"))));
    }

    /** Returns the remaining units as the gateway shows them to buyers. */
    Optional<Long> remaining() {
        return read("/sales/" + id).map(sale -> sale.path("remaining").asLong(0));
    }

    /** Returns how many requests each layer answered, summed over all gateways. */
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
        operator.client().close();
    }

    private Optional<JsonNode> read(String route) {
        return attempt(() -> operator.send(Request.get(route)).expect(200).json());
    }

    /** Returns nothing on any failure, because a run must write its report even if the load has brought the server down. */
    private static <T> Optional<T> attempt(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (CallFailedException | JacksonException unanswered) {
            return Optional.empty();
        }
    }

    private String term(String name) {
        JsonNode value = expect("read", operator.sale(id)).path(name);
        return value.isString() ? value.asString() : "";
    }

    private String admin(String rest) {
        return "/admin/sales/" + id + rest;
    }

    private JsonNode expect(String action, Reply reply) {
        String answer = reply.toString().replaceAll("\\p{Cc}+", " ");
        String failure = "Cannot %s sale %s in the %s lane. %s answered: %s"
                .formatted(
                        action,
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
}
