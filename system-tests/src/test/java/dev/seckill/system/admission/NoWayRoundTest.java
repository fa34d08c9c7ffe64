package dev.seckill.system.admission;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.promptly;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.Tokens;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Odd paths, forged headers and calls straight to a service gain nothing. */
class NoWayRoundTest extends AbstractSingleInstanceTest {
    private static final String CALLER = "X-Seckill-Caller";

    private Sale guarded;
    private Buyer banned;

    @BeforeAll
    void banABuyer() {
        guarded = saleOf(5);
        banned = newBuyer();
        operator.banBuyer(banned.id()).expect(201);
        promptly().untilAsserted(() -> assertProblem(guarded.claim(banned, 0), 403, "BLACKLISTED"));
    }

    @AfterEach
    void nothingWasSold() {
        guarded.awaitBooks(5, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/api/v1/sales/{id}/claims/",
                "/api/v1/sales/{id}//claims",
                "/api/v1//sales/{id}/claims",
                "/api//v1/sales/{id}/claims",
                "/api/v1/sales/{id}/./claims",
                "/api/v1/sales/{id}/claims/.",
                "/api/v1/sales/{id}/x/../claims",
                "/api/v1/sales/{id}/claims;x",
                "/api/v1/sales/{id};x=1/claims",
                "/api/v1/sales/{id}/%63laims",
                "/api/v1/%73ales/{id}/claims",
                "/api/v1/sales/{id}%2Fclaims",
                "/api/v1/sales/{id}/claims%00",
                "/api/v1/sales/{id}/claims%",
                "/api/v1/sales/{id}\\claims",
                "/api/v1/sales/{id}/CLAIMS",
                "/api/v1/sales/{id}/claims?x=1",
                "/api/v1/orders/../sales/{id}/claims",
                "/api/v1/orders/%2e%2e/sales/{id}/claims",
                "/api/v1/orders/..;/sales/{id}/claims",
                "/api/v1/payments/webhook/../../sales/{id}/claims"
            })
    void noSpellingOfThePathLetsABannedBuyerClaim(String path) {
        Reply reply = banned.fromNewAddress().send(Request.raw("POST", path.replace("{id}", guarded.id())));

        assertThat(reply.status()).as("%s", reply).isBetween(400, 405);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/api/v1//admin/sales",
                "/api/v1/%61dmin/sales",
                "/api/v1/admin;x/sales",
                "/api/v1/sales/../admin/sales",
                "/api/v1/orders/../admin/orders?buyerId=ab",
                "/api/v1/orders/..%2Fadmin%2Forders?buyerId=ab"
            })
    void noSpellingOfThePathLetsABuyerReadAsAnOperator(String path) {
        assertThat(newBuyer().send(Request.raw("GET", path)).status()).isBetween(400, 404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/internal/ledger/databases", "/api/v1/admin/orders/../../../../internal/ledger/databases"})
    void notEvenAnOperatorReachesTheLedgersOwnApi(String path) {
        assertThat(operator.send(Request.raw("GET", path)).status()).isBetween(400, 404);
    }

    @Test
    void theGatewayIgnoresAClientsCallerHeaderEvenIfItIsGenuine() throws GeneralSecurityException {
        Request listSales =
                Request.get("/admin/sales").header(CALLER, seal(stack.secrets().internal(), "OPERATOR", "op"));
        service("seckill-1").send(listSales).expect(200);

        assertProblem(client.send(listSales), 401, "UNAUTHENTICATED");

        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();
        String asAnother = seal(stack.secrets().internal(), "BUYER", "another");
        String orderId = buyer.send(sale.claimRequest().header(CALLER, asAnother))
                .expect(202)
                .orderId();
        assertThat(buyer.order(orderId).text("buyerId")).isEqualTo(buyer.id());
    }

    @Test
    void aServiceRefusesGoodTokensThatDidNotComeThroughTheGateway() {
        Operator direct = service("seckill-1").operator();

        assertProblem(service("seckill-1").buyer("ab").claim(guarded.id()), 401, "UNAUTHENTICATED");
        assertProblem(direct.end(guarded.id()), 401, "UNAUTHENTICATED");
        assertProblem(service("order-1").buyer("ab").orders(), 401, "UNAUTHENTICATED");
        assertProblem(
                service("order-1").send(Request.raw("GET", "/internal/ledger/databases")), 401, "UNAUTHENTICATED");
    }

    @Test
    void aServiceRefusesACallerHeaderSealedWithTheShopsLoginKey() throws GeneralSecurityException {
        Request claim =
                claimAsTheGatewaySendsIt().header(CALLER, seal(stack.secrets().jwt(), "SERVICE", ""));

        assertProblem(service("seckill-1").send(claim), 401, "UNAUTHENTICATED");
    }

    @Test
    void aBuyersGenuineSealDoesNotOpenTheRouteBehindTheLayers() throws GeneralSecurityException {
        Request claim =
                claimAsTheGatewaySendsIt().header(CALLER, seal(stack.secrets().internal(), "BUYER", "ab"));

        assertProblem(service("seckill-1").send(claim), 403, "FORBIDDEN");
    }

    private Request claimAsTheGatewaySendsIt() {
        Map<String, Object> claim =
                Map.of("claimant", Map.of("buyerId", "ab", "key", ""), "quantity", 1, "reference", "");
        return Request.raw("POST", "/internal/claims").json(Map.of("saleId", guarded.id(), "claims", List.of(claim)));
    }

    private SeckillClient service(String name) {
        return client.at("http://127.0.0.1:" + stack.port(name));
    }

    private static String seal(String key, String kind, String subject) throws GeneralSecurityException {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String fields = String.join(
                ".",
                kind,
                "REAL",
                base64.encodeToString(subject.getBytes(UTF_8)),
                base64.encodeToString(Tokens.ADMIN_SCOPE.getBytes(UTF_8)),
                Long.toString(Instant.now().plusSeconds(60).getEpochSecond()));
        Mac hmac = Mac.getInstance("HmacSHA256");
        hmac.init(new SecretKeySpec(key.getBytes(UTF_8), hmac.getAlgorithm()));
        return fields + "." + base64.encodeToString(hmac.doFinal(fields.getBytes(UTF_8)));
    }
}
