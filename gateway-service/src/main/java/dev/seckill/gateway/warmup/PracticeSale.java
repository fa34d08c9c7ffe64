package dev.seckill.gateway.warmup;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.RandomText;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.StoreUnavailable;
import io.netty.handler.codec.http.HttpMethod;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;

/** A small shadow sale, run from before its start to past its sell-out, and then purged. */
final class PracticeSale {
    private static final int STOCK = 4000;
    private static final int BUYERS = 5000;
    private static final int ADDRESSES = 1 << 17;

    /** Time for the gateway to hear of the sale and to refuse some early claims. */
    private static final Duration UNTIL_START = Duration.ofMillis(600);

    private final ShadowClient client;
    private final Instant deadline;
    private final String operator;
    private final int firstAddress = ThreadLocalRandom.current().nextInt(ADDRESSES);

    private record Created(String id) {}

    PracticeSale(ShadowClient client, Instant deadline) {
        this.client = client;
        this.deadline = deadline;
        this.operator = client.token("warm-up", "seckill:admin");
    }

    void run() {
        Instant start = Instant.now().plus(UNTIL_START);
        String saleId = Json.read(operate(HttpMethod.POST, "/admin/sales", terms(start)), Created.class)
                .id();
        try {
            List<String> tokens = IntStream.range(0, BUYERS)
                    .mapToObj(buyer -> client.token(saleId + "-" + buyer, ""))
                    .toList();
            crowd(saleId, tokens, Integer.MAX_VALUE, 1, start);
            crowd(saleId, tokens, BUYERS, 1, deadline);
            // As a script would: the same buyer over and over, until the address limit stops it.
            crowd(saleId, tokens.subList(0, BUYERS / 10), BUYERS, 10, deadline);
            crowd(saleId, tokens, BUYERS, 1, deadline);
        } finally {
            operate(HttpMethod.DELETE, "/admin/sales/" + saleId + "/rehearsal", "");
        }
    }

    private void crowd(String saleId, List<String> tokens, int claims, int clicks, Instant until) {
        Flux.range(0, claims)
                .takeWhile(claim -> Instant.now().isBefore(until))
                .map(claim -> claim / clicks % tokens.size())
                .flatMap(
                        buyer -> client.send(
                                HttpMethod.POST,
                                "/sales/" + saleId + "/claims",
                                tokens.get(buyer),
                                addressOf(buyer),
                                buyer % 2 == 0 ? "" : "{\"quantity\":1}"),
                        ShadowClient.CONNECTIONS)
                .then()
                .block();
    }

    @CanIgnoreReturnValue
    private String operate(HttpMethod method, String route, String body) {
        ShadowClient.Answer answer = requireNonNull(
                client.send(method, route, operator, addressOf(0), body).block());
        if (answer.status() >= 300) {
            throw new StoreUnavailable("The shadow lane", new IOException(answer.body()));
        }
        return answer.body();
    }

    /** From 198.18.0.0/15, which is set aside for benchmarks. It is only a header's text. */
    private String addressOf(int buyer) {
        int number = (firstAddress + buyer) % ADDRESSES;
        return "198." + (18 + (number >> 16)) + "." + ((number >> 8) & 255) + "." + (number & 255);
    }

    /** Each has a product of its own, so that the practice reaches every order database in turn. */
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
