package dev.seckill.system.shop;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.standardwebhooks.Webhook;
import dev.seckill.launcher.stack.Tokens;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.PaymentProvider;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SimulatedAddresses;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class IdentityTest extends AbstractTwoInstanceTest {
    private static final Request MY_ORDERS = Request.get("/orders");

    @Test
    void tokensSignedWithRs256AndEs256BuyAsTheBuyerThatTheirClaimNames() throws JOSEException {
        JWK rsa = new RSAKeyGenerator(2048).keyID("rsa").generate();
        JWK ec = newKey();
        BUYERS_KEYS.publish(rsa, ec);
        Sale sale = saleOf(2);

        for (JWK key : List.of(rsa, ec)) {
            String id = newBuyerId();
            String orderId = sale.order(new Buyer(client, id, sign(key, buyer(id)), SimulatedAddresses.next()));
            assertThat(operator.order(orderId).text("buyerId")).isEqualTo(id);
        }
    }

    @Test
    void aNewKeyWorksAtOnceAndAWithdrawnOneStopsAlsoForATokenThatWasAccepted() throws JOSEException {
        JWK old = newKey();
        JWK next = newKey();
        String oldToken = sign(old, buyer("ann"));
        BUYERS_KEYS.publish(old);
        ask(oldToken).expect(200);

        BUYERS_KEYS.publish(next);

        ask(sign(next, buyer("ann"))).expect(200);
        assertProblem(ask(oldToken), 401, "UNAUTHENTICATED");
    }

    @Test
    void theIssuerAndTheAudienceAreChecked() throws JOSEException {
        JWK key = newKey();
        BUYERS_KEYS.publish(key);

        ask(sign(key, buyer("ann").audience(List.of("other", AUDIENCE)))).expect(200);
        assertThat(ask(sign(key, buyer("ann").issuer("https://other.example.com")))
                        .expect(401)
                        .text("detail"))
                .contains("iss");
        assertThat(ask(sign(key, buyer("ann").audience("other"))).expect(401).text("detail"))
                .contains("aud");
    }

    @Test
    void aPublicKeyIsNoSecretToSignWith() throws JOSEException {
        RSAKey rsa = new RSAKeyGenerator(2048).keyID("public").generate();
        BUYERS_KEYS.publish(rsa);
        ask(sign(rsa, buyer("ann"))).expect(200);

        JWK confused = new OctetSequenceKey.Builder(rsa.toPublicKey().getEncoded())
                .keyID("public")
                .build();

        assertProblem(ask(sign(confused, buyer("ann"))), 401, "UNAUTHENTICATED");
    }

    @Test
    void onlyTheOperatorsOwnKeysMakeAnOperator() throws JOSEException {
        JWK shop = newKey();
        JWK staff = newKey();
        BUYERS_KEYS.publish(shop);
        OPERATORS_KEYS.publish(staff);
        JWTClaimsSet.Builder admin = buyer("ann").subject("ann").claim("scope", Tokens.ADMIN_SCOPE);

        answered(new Operator(client, sign(staff, admin))::health).expect(200);
        assertProblem(answered(new Operator(client, sign(shop, admin))::health), 401, "UNAUTHENTICATED");
    }

    @Test
    void aRealmRoleGivesABuyerOrAnOperatorTheirRights() throws JOSEException {
        JWK shop = newKey();
        JWK staff = newKey();
        BUYERS_KEYS.publish(shop);
        OPERATORS_KEYS.publish(staff);
        Sale sale = open(NewSale.withStock(1).with("requiredScope", "member"));
        String id = newBuyerId();
        JWTClaimsSet.Builder claims =
                buyer(id).subject(id).claim("realm_access", Map.of("roles", List.of("member", Tokens.READ_SCOPE)));
        var reader = new Operator(client, sign(staff, claims));

        sale.claim(new Buyer(client, id, sign(shop, claims), SimulatedAddresses.next()))
                .expect(202);
        answered(() -> reader.sale(sale.id())).expect(200);
        assertProblem(reader.pause(sale.id()), 403, "FORBIDDEN");
    }

    @Test
    void aKeyServerThatHangsHoldsUpOnlyTheTokensThatNeedIt() throws JOSEException {
        JWK known = newKey();
        BUYERS_KEYS.publish(known);
        ask(sign(known, buyer("ann"))).expect(200);
        List<String> strangers = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            strangers.add(sign(newKey(), buyer("stranger")));
        }
        int fetchesBefore = BUYERS_KEYS.fetches();
        BUYERS_KEYS.hang();
        try {
            var waiting = CompletableFuture.supplyAsync(
                    () -> atOnce(strangers, token -> client.send(MY_ORDERS.bearer(token))));
            eventually().until(() -> BUYERS_KEYS.fetches() > fetchesBefore);

            client.send(MY_ORDERS.bearer(sign(known, buyer("bob")))).expect(200);

            assertThat(waiting.join()).allSatisfy(reply -> assertProblem(reply, 503, "UNAVAILABLE"));
            assertThat(BUYERS_KEYS.fetches() - fetchesBefore).isLessThan(10);
        } finally {
            BUYERS_KEYS.wake();
        }
    }

    @Test
    void theSecretsOfBeforeARotationAreGoodBesideTheNewOnes() throws Exception {
        Sale sale = saleOf(1);
        String id = newBuyerId();
        String token = sign(new OctetSequenceKey.Builder(PREVIOUS_JWT_SECRET.getBytes(UTF_8)).build(), buyer(id));

        String orderId = sale.order(new Buyer(client, id, token, SimulatedAddresses.next()));
        new PaymentProvider(client, new Webhook(PREVIOUS_WEBHOOK_SECRET))
                .report(Payment.of(orderId, NewSale.PRICE))
                .expect(200);

        assertThat(client.buyer(id).order(orderId).text("status")).isEqualTo("PAID");
    }

    private Reply ask(String token) {
        return answered(() -> client.send(MY_ORDERS.bearer(token)));
    }

    private static JWK newKey() throws JOSEException {
        return new ECKeyGenerator(Curve.P_256)
                .keyID(UUID.randomUUID().toString())
                .generate();
    }

    private static JWTClaimsSet.Builder buyer(String id) {
        return new JWTClaimsSet.Builder()
                .claim("uid", id)
                .issuer(ISSUER)
                .audience(AUDIENCE)
                .claim("exp", Instant.now().plusSeconds(600).getEpochSecond());
    }

    private static String sign(JWK key, JWTClaimsSet.Builder claims) throws JOSEException {
        JWSAlgorithm algorithm = key instanceof RSAKey
                ? JWSAlgorithm.RS256
                : key instanceof ECKey ? JWSAlgorithm.ES256 : JWSAlgorithm.HS256;
        var token = new SignedJWT(
                new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).build(), claims.build());
        token.sign(new DefaultJWSSignerFactory().createJWSSigner(key, algorithm));
        return token.serialize();
    }
}
