package dev.seckill.system.api;

import static dev.seckill.system.support.Checks.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.OpenApiContract;
import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Spoils one part of a good request at a time. Set {@code -Dseed} to try other requests. */
class OddInputTest extends AbstractSingleInstanceTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int TRIES = 40;
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            "0",
            "-1",
            "1.5",
            "1e400",
            "9223372036854775808",
            "null",
            "\0",
            "a\r\nb",
            "' OR 1=1 --",
            "%s%n${x}#{y}",
            "<script>",
            "../..",
            "\u202eabc",
            "e\u0301\ufeff\u200b",
            "\ud83d\ude00".repeat(128),
            "\ud83d\ude00".repeat(129),
            "秒".repeat(255),
            "秒".repeat(1025),
            "\u0663\u0664",
            "0000-01-01T00:00:00Z",
            "1970-01-01T00:00:00Z",
            "8999-12-31T23:59:59Z",
            "+999999999-12-31T23:59:59-18:00",
            "2030-02-30T00:00:00Z",
            "2030-06-18T20:00:00",
            "z".repeat(32),
            "0".repeat(32));
    private static final List<String> JSON = List.of(
            "null",
            "true",
            "0",
            "-1",
            "1.5",
            "1e400",
            "2147483647",
            "2147483648",
            "9007199254740991",
            "-9223372036854775808",
            "9".repeat(1200),
            "[]",
            "{}",
            "[[[1]]]",
            "\"\\ud800\"",
            "\"\\u0000\"");
    private static final List<String> BODIES = List.of(
            "",
            "{",
            "null",
            "[]",
            "\"\"",
            "\ufeff{}",
            "{}{}",
            "{\"a\":1,\"a\":2}",
            "{\"\\ud800\":1}",
            "[".repeat(2000),
            "\0\0\0{",
            " ".repeat(20_000) + "{}");
    private static final List<String> HEADERS = List.of(
            "Idempotency-Key", "If-Match", "If-None-Match", "Content-Type", "Accept", "X-Pressure-Test", "Origin");

    private OpenApiContract contract;
    private Examples examples;

    @BeforeAll
    void readTheDocument() {
        contract = OpenApiContract.servedBy(client);
        examples = new Examples(stack, client, EVENT_RECEIVER);
    }

    @AfterAll
    void closeTheExamples() {
        examples.close();
    }

    Stream<OpenApiContract.Operation> operations() {
        return contract.operations().stream();
    }

    @ParameterizedTest
    @MethodSource("operations")
    void oddInputIsTakenOrRefusedWithItsCauseAndARefusalChangesNothing(OpenApiContract.Operation operation) {
        var random = new Random(SEED + operation.id().hashCode());
        Request good = examples.of(operation);
        int fields = contract.bodyOf(operation).path("properties").size();

        String logged = lastLogged(operation);
        for (int i = 0; i < (fields == 0 ? TRIES / 4 : TRIES + 6 * fields); i++) {
            Request odd = spoil(operation, good, random);
            String before = logged;

            Reply reply = examples.send(operation, odd);
            logged = lastLogged(operation);

            assertThat(reply.status())
                    .as("%s to %s, on seed %d", reply, odd, SEED)
                    .isLessThan(500);
            contract.assertIsAsDocumented(operation, reply);
            if (reply.status() == 400) {
                assertThat(reply.text("field")).as("the field in %s", reply).isNotEmpty();
            }
            if (reply.status() >= 400) {
                assertThat(logged)
                        .as("the audit log after %s to %s", reply, odd)
                        .isEqualTo(before);
            }
        }
        eventually().until(() -> operator.books(examples.sale().id()).balanced());
    }

    private Request spoil(OpenApiContract.Operation operation, Request good, Random random) {
        List<String> fields =
                List.copyOf(contract.bodyOf(operation).path("properties").propertyNames());
        if (!fields.isEmpty() && random.nextInt(5) > 0) {
            var body = (ObjectNode) JsonMapper.shared().readTree(requireNonNullElse(good.body(), "{}"));
            String value = random.nextBoolean()
                    ? pick(JSON, random)
                    : JsonMapper.shared().writeValueAsString(pick(TEXTS, random));
            return good.body(
                    body.putRawValue(pick(fields, random), new RawValue(value)).toString());
        }
        // Within the line that any HTTP server takes.
        String escaped = URLEncoder.encode(
                pick(TEXTS.stream().filter(text -> text.length() < 300).toList(), random), UTF_8);
        return switch (random.nextInt(4)) {
            case 0 -> at(good, Request.API + operation.path().replaceAll("\\{\\w+}", escaped));
            case 1 ->
                at(
                        good,
                        good.path().replaceAll("\\?.*", "") + "?"
                                + pick(
                                        List.of(
                                                "limit",
                                                "cursor",
                                                "saleId",
                                                "campaignId",
                                                "startsAt",
                                                "buyerId",
                                                "from",
                                                "to",
                                                "q",
                                                "state",
                                                "status",
                                                "value",
                                                "paymentId",
                                                "operator"),
                                        random)
                                + "="
                                + escaped);
            case 2 -> good.header(pick(HEADERS, random), escaped);
            default ->
                operation.method().equals("GET")
                        ? at(good, good.path() + "?" + escaped)
                        : good.body(pick(BODIES, random));
        };
    }

    private String lastLogged(OpenApiContract.Operation operation) {
        return operation.method().equals("GET")
                ? ""
                : operator.send(Request.get("/admin/audit-log?limit=1"))
                        .expect(200)
                        .body();
    }

    private static Request at(Request request, String path) {
        return new Request(request.method(), path, request.headers(), request.body());
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
