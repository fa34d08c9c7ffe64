package dev.seckill.system.api;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.Tokens;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SimulatedAddresses;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.OpenApiContract;
import dev.seckill.system.support.Sale;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Walks the operations of the OpenAPI document, so that a new route is tested as soon as it is documented. */
class EveryRouteTest extends AbstractSingleInstanceTest {
    private OpenApiContract contract;
    private Examples examples;

    @BeforeAll
    void readTheDocument() {
        contract = OpenApiContract.servedBy(client);
        examples = new Examples(stack, client, EVENT_RECEIVER);
        // So that no list is empty.
        operations()
                .filter(operation -> Set.of("refundOrder", "addBan").contains(operation.id()))
                .forEach(operation -> examples.send(operation, examples.of(operation)));
        payments.report(Payment.of(Sale.unusedIdLike(examples.sale().orderIds().getFirst()), 1))
                .expect(200);
        examples.failedEvent();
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
    void itLetsInOnlyItsOwnCallersAnswersAsDocumentedAndLogsAnOperatorsChange(OpenApiContract.Operation operation) {
        Request request = examples.of(operation);
        JsonNode security = operation.description().required("security");
        String lastLogged = lastLogged().path("id").asString();

        if (!security.isEmpty()) {
            // A provider signs in headers of its own, which a stranger cannot write.
            assertStrangersAreRefused(
                    operation,
                    new Request(
                            request.method(),
                            request.path(),
                            request.headers().stream()
                                    .filter(header -> !header.getKey().equals("Stripe-Signature"))
                                    .toList(),
                            request.body()),
                    security);
            assertThat(lastLogged().path("id").asString()).isEqualTo(lastLogged);
        }
        Reply reply = answered(() -> examples.send(operation, request));

        assertThat(reply.status()).as("the status of %s", reply).isBetween(200, 204);
        contract.assertIsAsDocumented(operation, reply);
        if (request.body() != null && !contract.bodyOf(operation).isMissingNode()) {
            contract.assertFits(contract.bodyOf(operation), JsonMapper.shared().readTree(request.body()));
        }
        if (security.path(0).has("operator") && !operation.method().equals("GET")) {
            assertThat(lastLogged().path("id").asString()).isGreaterThan(lastLogged);
            assertThat(lastLogged().path("operator").asString()).isEqualTo("local-operator");
        }
        scopesIn(security).stream()
                .filter(scope -> !scope.equals(Tokens.ADMIN_SCOPE))
                .forEach(scope -> assertThat(
                                client.send(request.bearer(stack.tokens().operator(scope)))
                                        .status())
                        .as("with %s", scope)
                        .isIn(200, 409));
    }

    @Test
    void theBrowsablePageLoadsOnlyWhatTheGatewayServes() {
        String page = client.send(Request.raw("GET", "/docs")).expect(200).body();

        List<String> files = Pattern.compile("(?:src|href)=\"([^\"]+)\"")
                .matcher(page)
                .results()
                .map(link -> link.group(1))
                .filter(link -> !link.startsWith("data:"))
                .toList();

        assertThat(files)
                .isNotEmpty()
                .allSatisfy(file -> assertThat(client.send(Request.raw("GET", file))
                                .expect(200)
                                .body())
                        .isNotEmpty());
    }

    private void assertStrangersAreRefused(OpenApiContract.Operation operation, Request request, JsonNode security) {
        Tokens tokens = stack.tokens();
        String owner = examples.buyer().id();
        Map<String, Request> unknown = new HashMap<>(Map.of(
                "nobody", request,
                "a test token", request.bearer(tokens.shadowBuyer(owner, Tokens.ADMIN_SCOPE)),
                "a real buyer in a test", request.bearer(tokens.buyer(owner)).header("X-Pressure-Test", "true"),
                "a real operator in a test", request.bearer(tokens.admin()).header("X-Pressure-Test", "true")));
        if (!security.path(0).has("buyer")) {
            unknown.put("a buyer with an operator's scope", request.bearer(tokens.buyer(owner, Tokens.ADMIN_SCOPE)));
        }
        for (String scope : List.of(Tokens.ADMIN_SCOPE, Tokens.READ_SCOPE, "seckill:redeem", "other")) {
            if (!security.path(0).has("operator")) {
                unknown.put(scope, request.bearer(tokens.operator(scope)));
            } else if (!scopesIn(security).contains(scope)) {
                assertProblem(client.send(request.bearer(tokens.operator(scope))), 403, "FORBIDDEN");
            }
        }
        unknown.forEach((caller, call) -> {
            Reply reply = client.send(call.header("X-Forwarded-For", SimulatedAddresses.next()));
            // The first layer answers before a token is read, and the shadow lane has no such sale.
            boolean unheardOf = Set.of("claim", "joinLine").contains(operation.id()) && caller.endsWith("in a test");
            assertThat(reply.code())
                    .as("the answer to %s", caller)
                    .isEqualTo(unheardOf ? "SALE_NOT_FOUND" : "UNAUTHENTICATED");
            contract.assertIsAsDocumented(operation, reply);
        });
    }

    private static List<String> scopesIn(JsonNode security) {
        return security.findValues("operator").stream()
                .map(scopes -> scopes.path(0).asString())
                .toList();
    }

    private JsonNode lastLogged() {
        return operator.send(Request.get("/admin/audit-log?limit=1"))
                .expect(200)
                .json()
                .at("/items/0");
    }
}
