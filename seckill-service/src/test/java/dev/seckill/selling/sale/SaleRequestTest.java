package dev.seckill.selling.sale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.seckill.common.json.Json;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SaleRequestTest {
    private final Map<String, Object> body = new HashMap<>(Map.of(
            "productId",
            "p-1",
            "title",
            "Phone",
            "price",
            9900,
            "currency",
            "CNY",
            "stock",
            5,
            "startsAt",
            "2030-06-18T12:00:00Z",
            "endsAt",
            "2030-06-18T13:00:00Z"));

    static Stream<Arguments> badTerms() {
        return Stream.of(
                arguments("startsAt", "2020-06-18T20:00:00"),
                arguments("startsAt", 1_600_000_000),
                arguments("endsAt", "2020-06-18T20:00:00Z"),
                arguments("endsAt", "2999-02-30T00:00:00Z"),
                arguments("stock", -1),
                arguments("stock", 10_000_001),
                arguments("price", -1),
                arguments("price", 19.9),
                arguments("currency", "yuan"),
                arguments("title", ""),
                arguments("title", "题".repeat(256)),
                arguments("rules", "则".repeat(1025)),
                arguments("buckets", 0),
                arguments("buckets", 65),
                arguments("maxQuantity", 101),
                arguments("paymentWindowSeconds", 0),
                arguments("paymentGraceSeconds", -1),
                arguments("maxClaimsPerSecond", 0),
                arguments("allowRebuy", "no"),
                arguments("faceValue", 100),
                arguments("validUntil", "2030-07-01T00:00:00Z"),
                arguments("entriesOpenAt", "2030-06-17T00:00:00Z"),
                arguments("requiredScope", "two scopes"),
                arguments("variant", "码".repeat(129)),
                arguments("maxRebuys", -1),
                arguments(
                        "earlyAccess",
                        Collections.nCopies(2, Map.of("scope", "vip", "startsAt", "2030-06-18T11:00:00Z"))),
                arguments("stok", 5));
    }

    @ParameterizedTest(name = "[{index}] {0}")
    @MethodSource("badTerms")
    void aBadTermIsNamed(String field, Object value) {
        body.put(field, value);

        assertRefusedFor(field);
    }

    @ParameterizedTest
    @ValueSource(strings = {"productId", "title", "price", "currency", "stock", "startsAt", "endsAt"})
    void aSaleNeedsEachRequiredTerm(String field) {
        body.remove(field);

        assertRefusedFor(field);
    }

    @Test
    void earlyAccessMustComeBeforeTheSalesOwnStart() {
        body.put("earlyAccess", List.of(Map.of("scope", "vip", "startsAt", "2030-06-18T12:00:00Z")));

        assertRefusedFor("earlyAccess[0].startsAt");
    }

    private void assertRefusedFor(String field) {
        assertThatThrownBy(() -> SaleRequest.from(JsonBody.parse(Json.bytes(body))))
                .isInstanceOfSatisfying(ProblemException.class, refusal -> {
                    assertThat(refusal.problem().code()).isEqualTo(ErrorCode.INVALID_REQUEST);
                    assertThat(refusal.problem().detail()).startsWith(field + " ");
                });
    }
}
