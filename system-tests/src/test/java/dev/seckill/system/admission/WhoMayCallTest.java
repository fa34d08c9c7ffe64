package dev.seckill.system.admission;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SimulatedAddresses;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WhoMayCallTest extends AbstractSingleInstanceTest {
    private Sale sale;

    @BeforeAll
    void openASale() {
        sale = saleOf(5);
    }

    Stream<Arguments> badTokens() throws JOSEException {
        String key = stack.secrets().jwt();
        Instant later = Instant.now().plusSeconds(3600);
        return Stream.of(
                argumentSet("expired", signed(key, claims("ann", Instant.now().minusSeconds(3600))), "expired"),
                argumentSet("unsigned", new PlainJWT(claims("ann", later)).serialize(), "sign"),
                argumentSet("signed with another key", signed("k".repeat(32), claims("ann", later)), "sign"),
                argumentSet(
                        "with no expiry",
                        signed(key, new JWTClaimsSet.Builder().subject("ann").build()),
                        "exp"),
                argumentSet("with no buyer", signed(key, claims(null, later)), "sub"),
                argumentSet("with an empty buyer", signed(key, claims("", later)), "sub"),
                argumentSet("with too long a buyer", signed(key, claims("a".repeat(129), later)), "128"),
                argumentSet("not a token", "hello", "token"));
    }

    @ParameterizedTest
    @MethodSource("badTokens")
    void aBadTokenIsRefusedWithItsCause(String token, String cause) {
        Buyer bearer = new Buyer(client, "ann", token, SimulatedAddresses.next());

        for (Reply reply : List.of(bearer.claim(sale.id()), bearer.orders())) {
            assertProblem(reply, 401, "UNAUTHENTICATED");
            assertThat(reply.text("detail")).contains(cause);
        }
        sale.awaitBooks(5, 0, 0);
    }

    @Test
    void aTokenThatWasAcceptedStopsWorkingWhenItExpires() throws JOSEException {
        Request orders = Request.get("/orders")
                .bearer(signed(
                        stack.secrets().jwt(), claims("ann", Instant.now().plusSeconds(4))));
        client.send(orders).expect(200);

        eventually().untilAsserted(() -> assertProblem(client.send(orders), 401, "UNAUTHENTICATED"));
    }

    @Test
    void anotherBuyersOrderCanBeNeitherSeenNorCancelled() {
        Sale other = saleOf(1);
        String orderId = other.order(newBuyer());
        Buyer stranger = newBuyer();

        assertProblem(stranger.order(orderId), 404, "ORDER_NOT_FOUND");
        assertProblem(stranger.cancel(orderId), 404, "ORDER_NOT_FOUND");
        assertProblem(stranger.send(Request.post("/orders/" + orderId + "/refund")), 404, "ORDER_NOT_FOUND");
        assertThat(stranger.orders(other.id()).json().path("items")).isEmpty();
        assertThat(other.statusOf(orderId)).isEqualTo("PENDING_PAYMENT");
    }

    private static JWTClaimsSet claims(String subject, Instant expiry) {
        return new JWTClaimsSet.Builder()
                .subject(subject)
                .claim("exp", expiry.getEpochSecond())
                .build();
    }

    private static String signed(String key, JWTClaimsSet claims) throws JOSEException {
        var token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        token.sign(new MACSigner(key));
        return token.serialize();
    }
}
