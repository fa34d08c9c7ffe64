package dev.seckill.gateway.warmup;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.RandomText;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.StoreUnavailableException;
import io.netty.handler.codec.http.HttpMethod;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;

/** A small shadow sale that is run from before its start until after it sells out, and is then purged. */
final class WarmUpSale {
    private static final int STOCK = 4000;
    private static final int BUYERS = 5000;
    private static final int ADDRESSES = 1 << 17;

    /** This delay lets the gateway load the sale and refuse some early claims. */
    private static final Duration UNTIL_START = Duration.ofMillis(600);

    private final WarmUpClient client;
    private final Instant deadline;
    private final String operator;
    private final Clock clock;
    private final int firstAddress = ThreadLocalRandom.current().nextInt(ADDRESSES);

    private record Created(String id) {}

    WarmUpSale(WarmUpClient client, Instant deadline, Clock clock) {
        this.client = client;
        this.deadline = deadline;
        this.clock = clock;
        this.operator = client.token("warm-up", "seckill:admin");
    }

    void run() {
        Instant start = clock.instant().plus(UNTIL_START);
        String saleId = Json.read(operate(HttpMethod.POST, "/admin/sales", terms(start)), Created.class)
                .id();
        try {
            List<String> tokens = IntStream.range(0, BUYERS)
                    .mapToObj(buyer -> client.token(saleId + "-" + buyer, ""))
                    .toList();
            crowd(saleId, tokens, Integer.MAX_VALUE, 1, start);
            crowd(saleId, tokens, BUYERS, 1, deadline);
            // This imitates a bot: the same buyer claims repeatedly until the address limit stops it.
            crowd(saleId, tokens.subList(0, BUYERS / 10), BUYERS, 10, deadline);
            crowd(saleId, tokens, BUYERS, 1, deadline);
            readOrders(saleId, tokens);
        } finally {
            operate(HttpMethod.DELETE, "/admin/sales/" + saleId + "/rehearsal", "");
        }
    }

    private void crowd(String saleId, List<String> tokens, int claims, int clicks, Instant until) {
        Flux.range(0, claims)
                .takeWhile(claim -> clock.instant().isBefore(until))
                .map(claim -> claim / clicks % tokens.size())
                .flatMap(
                        buyer -> client.send(
                                HttpMethod.POST,
                                "/sales/" + saleId + "/claims",
                                tokens.get(buyer),
                                addressOf(buyer),
                                buyer % 2 == 0 ? "" : "{\"quantity\":1}"),
                        WarmUpClient.CONNECTIONS)
                .then()
                .block();
    }

    /** Reads the orders of both winning and losing buyers. */
    private void readOrders(String saleId, List<String> tokens) {
        Flux.fromIterable(tokens.subList(STOCK - BUYERS / 10, BUYERS))
                .takeWhile(token -> clock.instant().isBefore(deadline))
                .flatMap(
                        token -> client.send(HttpMethod.GET, "/orders?saleId=" + saleId, token, addressOf(0), ""),
                        WarmUpClient.CONNECTIONS)
                .then()
                .block();
    }

    @CanIgnoreReturnValue
    private String operate(HttpMethod method, String route, String body) {
        WarmUpClient.Answer answer = requireNonNull(
                client.send(method, route, operator, addressOf(0), body).block());
        if (answer.status() >= 300) {
            throw new StoreUnavailableException("The shadow lane", new IOException(answer.body()));
        }
        return answer.body();
    }

    /** Returns an address in 198.18.0.0/15, which is reserved for benchmarks. It is used only as a header value. */
    private String addressOf(int buyer) {
        int number = (firstAddress + buyer) % ADDRESSES;
        return "198." + (18 + (number >> 16)) + "." + ((number >> 8) & 255) + "." + (number & 255);
    }

    /**
     * Returns the sale's terms. Each warm-up sale has its own product id, so that the sales spread over all order
     * databases.
     */
    private String terms(Instant start) {
        return Json.write(Map.of(
                "productId",
                "warm-up-" + RandomText.lowerCase(8),
                "title",
                "Warm-up",
                "price",
                100,
                "currency",
                "CNY",
                "stock",
                STOCK,
                "startsAt",
                start,
                "endsAt",
                start.plus(Duration.ofMinutes(5))));
    }
}
