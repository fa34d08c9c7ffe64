package dev.seckill.system.api;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input gets a 4xx that names the cause, and changes nothing. */
class BadInputTest extends AbstractSingleInstanceTest {
    private static final String OVERSIZED = "{\"reference\": \"" + "x".repeat(16 * 1024) + "\"}";

    private Sale sale;
    private int salesBefore;

    @BeforeAll
    void openASale() {
        sale = open(NewSale.withStock(5).maxQuantity(2));
        salesBefore = operator.list("/admin/sales").size();
    }

    @AfterEach
    void nothingChanged() {
        sale.awaitBooks(5, 0, 0);
        assertThat(operator.list("/admin/sales")).hasSize(salesBefore);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-5", "0", "1.5", "2147483648", "4294967297", "1e400", "3", "101", "\"1\"", "true", "[1]"})
    void aQuantityIsAWholeNumberWithinTheSalesLimit(String quantity) {
        assertNamesField(claimWith("{\"quantity\": " + quantity + "}"), "quantity");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"quantity\": ", "quantity=1", "[]", "{} {}", "{\"quantity\": 1, \"quantity\": 2}"})
    void aBodyIsOneJsonObject(String body) {
        assertNamesField(claimWith(body), "JSON");
        assertNamesField(operator.send(Request.post("/admin/sales").body(body)), "JSON");
    }

    @Test
    void aMisspeltOrOverlongFieldIsNamed() {
        assertNamesField(claimWith("{\"quantitiy\": 2}"), "quantitiy");
        assertNamesField(claimWith("{\"reference\": \"" + "x".repeat(129) + "\"}"), "reference");
    }

    @Test
    void anOversizedBodyIsToldTheLimit() {
        for (Reply reply : List.of(
                claimWith(OVERSIZED),
                operator.send(Request.post("/admin/sales").body(OVERSIZED)),
                client.send(payments.signed(OVERSIZED, Instant.now())))) {
            assertProblem(reply, 413, "TOO_LARGE");
            assertThat(reply.text("detail")).contains("16 KiB");
        }
    }

    @Test
    void anOversizedBodyIsRefusedAlsoWhenItsLengthIsNotDeclared() throws IOException, InterruptedException {
        Buyer buyer = newBuyer();
        HttpRequest chunked = HttpRequest.newBuilder(
                        URI.create(stack.url() + sale.claimRequest().path()))
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(Duration.ofSeconds(30))
                .header("Authorization", "Bearer " + buyer.token())
                .header("X-Forwarded-For", buyer.address())
                .POST(HttpRequest.BodyPublishers.ofInputStream(
                        () -> new ByteArrayInputStream(OVERSIZED.getBytes(UTF_8))))
                .build();

        try (var http = HttpClient.newHttpClient()) {
            assertThat(http.send(chunked, HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(413);
        }
    }

    /** The seckill service's SaleRequestTest has a case for each term. */
    @Test
    void aSaleWithABadOrMissingTermIsNotCreated() {
        assertNamesField(operator.create(NewSale.withStock(5).with("price", 19.9)), "price");
        assertNamesField(operator.create(NewSale.withStock(5).without("title")), "title");
    }

    @ParameterizedTest
    @CsvSource({"limit=0, limit", "limit=1001, limit", "limit=ten, limit", "cursor=%27, cursor"})
    void aBadPageIsNamedByEveryService(String query, String field) {
        assertNamesField(client.send(Request.get("/sales?" + query)), field);
        assertNamesField(operator.send(Request.get("/admin/sales?" + query)), field);
        assertNamesField(newBuyer().send(Request.get("/orders?" + query)), field);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "s0000000", "0o5uatc00zzfs0000001AbCdEf012345", "0o5uatc00000s0000001AbCdEf012345"})
    void anIdThatNamesNothingIsNotFound(String id) {
        assertProblem(newBuyer().order(id), 404, "ORDER_NOT_FOUND");
        assertProblem(operator.order(id), 404, "ORDER_NOT_FOUND");
        assertProblem(operator.pause(id), 404, "SALE_NOT_FOUND");
        assertProblem(operator.send(Request.get("/admin/sales/" + id + "/orders")), 404, "SALE_NOT_FOUND");
    }

    private Reply claimWith(String body) {
        return newBuyer().send(sale.claimRequest().body(body));
    }
}
