package dev.seckill.system.pages;

import static dev.seckill.system.support.Checks.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.nimbusds.jwt.SignedJWT;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SimulatedAddresses;
import dev.seckill.system.support.Checks;
import dev.seckill.system.support.Traffic;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pages' tokens last 10 s here, and each refresh token works once. */
@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class KeycloakTest extends InABrowser {

    private static final String TOKEN = "localStorage.getItem('seckill.buyer')";

    private Keycloak keycloak;

    @BeforeAll
    void putTheGatewayBehindKeycloak() throws IOException {
        keycloak = new Keycloak(stack.url());
        stack.stop("gateway-1");
        stack.start("gateway-1", keycloak.gatewaySettings());
        client.closeIdleConnections();
        keycloak.awaitReady();
    }

    @AfterAll
    void stopBoth() {
        keycloak.close();
        stack.stop("gateway-1");
    }

    @Test
    void aBuyerSignsInOutlivesTheirTokenAndBuys() {
        String saleId = openSale(NewSale.withStock(1));
        Page page = signedIn(saleId);
        List<String> refused = new ArrayList<>();
        page.onResponse(reply -> {
            if (reply.status() == 401) {
                refused.add(reply.url());
            }
        });
        String first = tokenIn(page);

        awaitRefusalOf(first);
        ordersWith(tokenIn(page)).expect(200);
        button(page, "Buy now").click();

        assertShows(page, "It is yours");
        assertThat(refused).isEmpty();
        assertThat(page.url()).isEqualTo(stack.url() + "/#/sales/" + saleId);
        assertThat(page.evaluate("document.cookie")).asString().doesNotContain("seckill_refresh");
    }

    @Test
    void noTokenIsRenewedAtTheOpening() {
        Page page =
                signedIn(openSale(NewSale.withStock(1).startsAt(Instant.now().plusSeconds(600))));
        // This is a second session beside the page's own, for a token that is due and has most of an hour left.
        page.evaluate("""
                async () => {
                  const main = document.querySelector("script[type=module]").src;
                  const { Session } = await import(new URL("../common/session.js", main));
                  const storage = new Map([["t.renewal", JSON.stringify({renewsAt: 0, expiresAt: Date.now() + 1e6, lifeMillis: 3.6e6, isRenewable: true})]]);
                  window.checks = 0;
                  window.untilOpening = 5000;
                  new Session("/watched", {getItem: (key) => storage.get(key), setItem: (key, value) => storage.set(key, value)}, "t")
                      .avoid(() => (window.checks++, window.untilOpening));
                }""");
        List<String> renewals = new ArrayList<>();
        page.route("**/watched/renew", route -> {
            renewals.add(route.request().url());
            route.fulfill(new Route.FulfillOptions().setStatus(401));
        });

        page.waitForFunction("() => window.checks >= 3");
        assertThat(renewals).isEmpty();
        page.evaluate("window.untilOpening = -21000");

        page.waitForCondition(() -> renewals.size() == 1);
    }

    @Test
    void aBuyerStaysSignedInThroughAnOutageOfTheLoginAndAKeyRotation() throws ParseException {
        String saleId = openSale(NewSale.withStock(1));
        Page page = signedIn(saleId);
        String longLived = keycloak.tokenOf("ann");
        ordersWith(longLived).expect(200);
        page.route("**/login/renew", route -> route.fulfill(new Route.FulfillOptions().setStatus(503)));
        keycloak.rotateKey();
        awaitRefusalOf(tokenIn(page));

        page.unroute("**/login/renew");
        button(page, "Buy now").click();

        assertShows(page, "It is yours");
        assertThat(SignedJWT.parse(tokenIn(page)).getHeader().getKeyID())
                .isNotEqualTo(SignedJWT.parse(longLived).getHeader().getKeyID());
        assertProblem(ordersWith(longLived), 401, "UNAUTHENTICATED");
    }

    @Test
    void aSignInThatTheLoginHasEndedAsksForANewOne() {
        Page page = signedIn(openSale(NewSale.withStock(1)));
        keycloak.endEverySession();
        awaitRefusalOf(tokenIn(page));

        button(page, "Buy now").click();

        assertShows(page, "Sign in to buy");
    }

    @Test
    void signingOutEndsTheSignInAtTheLoginToo() {
        Page page = signedIn(openSale(NewSale.withStock(1)));

        button(page, "Sign out").click();
        page.locator("header a[href^='?sign-in']").click();

        page.waitForSelector("#password");
        assertThat(page.context().cookies()).extracting(cookie -> cookie.name).doesNotContain("seckill_refresh");
    }

    @Test
    void aReplyToASignInThatThisTabDidNotStartIsRefused() {
        Page page = phone("zh-CN");

        page.navigate(stack.url() + "/?state=theirs&code=theirs");

        assertShows(page, "登录未完成");
        assertThat(page.evaluate(TOKEN)).isNull();
        assertLooksRight(page, "storefront-sign-in-failed");
    }

    @Test
    void aHandedOverTokenStillWorksAndIsNeverReplacedByARenewal() {
        String saleId = openSale(NewSale.withStock(1));
        Page page = signedIn(saleId);

        page.navigate(stack.url() + "/#/sales/" + saleId + "&token=" + keycloak.tokenOf("till"));

        assertShows(page, "till");
        button(page, "Buy now").click();
        assertShows(page, "It is yours");
        assertThat(page.evaluate("localStorage.getItem('seckill.buyer.renewal')"))
                .isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "admin, 10, New sale",
        "reader, 8, Audit log",
        "till, 2, Redeem",
        "ann, 1, This token has no operator's scope."
    })
    void anOperatorSeesWhatTheirRoleAllows(String user, int links, String shown) {
        Page page = desktop(stack.url() + "/console");
        assertShows(page, "Sign in with your account");
        assertLooksRight(page, "console-sign-in-oidc");

        button(page, "Sign in with your account").click();
        signInAs(page, user);

        assertShows(page, shown);
        assertThat(page.locator("header a").count()).isEqualTo(links);
        String token = (String) page.evaluate("sessionStorage.getItem('seckill.operator')");
        assertThat(new Operator(client, token).create(NewSale.withStock(1)).status())
                .isEqualTo(user.equals("admin") ? 201 : 403);
    }

    @Test
    void aBadStepGetsAClearAnswer() {
        Map<String, String> page = Map.of("page", stack.url() + "/");

        assertProblem(client.send(Request.raw("POST", "/login/renew").json(page)), 401, "UNAUTHENTICATED");
        for (String cookie : List.of("made-up", "%zz", "")) {
            assertProblem(
                    client.send(Request.raw("POST", "/login/renew")
                            .header("Cookie", "seckill_refresh=" + cookie)
                            .json(page)),
                    401,
                    "UNAUTHENTICATED");
        }
        assertProblem(
                client.send(Request.raw("POST", "/login/end")
                        .header("Content-Type", "text/plain")
                        .json(page)),
                400,
                "INVALID_REQUEST");
        assertProblem(
                client.send(Request.raw("POST", "/login/start").json(Map.of("page", "javascript:alert(1)"))),
                400,
                "INVALID_REQUEST");
        assertProblem(
                client.send(Request.raw("POST", "/login/finish")
                        .json(Map.of("page", stack.url() + "/", "code", "x", "verifier", "short"))),
                400,
                "INVALID_REQUEST");
    }

    private String openSale(NewSale terms) {
        return new Operator(client, keycloak.tokenOf("admin")).open(terms);
    }

    private Page signedIn(String saleId) {
        Page page = phone("en-GB");
        page.setExtraHTTPHeaders(Map.of("X-Forwarded-For", SimulatedAddresses.next()));
        page.navigate(stack.url() + "/#/sales/" + saleId);
        button(page, "Sign in to buy").click();
        signInAs(page, "ann");
        assertShows(page, "Sign out");
        return page;
    }

    private static void signInAs(Page page, String user) {
        page.fill("#username", user);
        page.fill("#password", user);
        page.click("#kc-login");
    }

    private static String tokenIn(Page page) {
        return (String) page.evaluate(TOKEN);
    }

    private Reply ordersWith(String token) {
        return Traffic.withinTheBuyersLimit(
                () -> client.send(Request.get("/orders?limit=1").bearer(token)));
    }

    /** It asks seldom, or it would use up the buyer's own limit. */
    private void awaitRefusalOf(String token) {
        Checks.eventually()
                .pollInterval(Duration.ofMillis(250))
                .until(() -> ordersWith(token).status() == 401);
    }
}
