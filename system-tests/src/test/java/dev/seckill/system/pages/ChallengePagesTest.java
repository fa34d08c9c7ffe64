package dev.seckill.system.pages;

import static dev.seckill.system.support.Checks.promptly;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.system.support.FakeCaptcha;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class ChallengePagesTest extends InABrowser {

    @AfterEach
    void mendTheProvider() {
        CAPTCHA.behave(FakeCaptcha.Behaviour.HONEST);
    }

    @Test
    void theWorkIsDoneDuringTheCountdownSoTheTapSendsOnlyTheClaim() {
        Sale sale = open(NewSale.withStock(1)
                .with("challenge", "PROOF_OF_WORK")
                .startsAt(Instant.now().plusSeconds(240)));
        Page page = phone("en-GB");
        page.waitForResponse(
                reply -> reply.url().endsWith("/pass") && reply.ok(),
                () -> storefront(page, newBuyer(), "/sales/" + sale.id()));
        page.waitForFunction("() => Object.keys(localStorage).some(key => key.startsWith('seckill.pass'))");
        List<String> posts = new ArrayList<>();
        page.onRequest(request -> {
            if (request.method().equals("POST")) {
                posts.add(request.url());
            }
        });

        sale.edit(Map.of("startsAt", Instant.now().minusSeconds(10).toString())).expect(200);
        button(page, "Buy now").click();

        assertShows(page, "It is yours");
        assertThat(posts).singleElement().asString().endsWith("/claims");
    }

    @Test
    void aPassThatTheGatewayRefusesIsReplacedWithinTheSameTap() {
        Sale sale = open(NewSale.withStock(1).with("challenge", "PROOF_OF_WORK"));
        Buyer buyer = newBuyer();
        Page page = phone("en-GB");
        page.addInitScript(
                "localStorage.setItem('seckill.pass.%s', JSON.stringify({wave: '%s', pass: 'stale', expiresAt: '2099-01-01T00:00:00Z'}))"
                        .formatted(buyer.id(), sale.id()));

        button(storefront(page, buyer, "/sales/" + sale.id()), "Buy now").click();

        assertShows(page, "It is yours");
        promptly().untilAsserted(() -> assertThat(sale.funnel()).containsEntry("CHALLENGE_REQUIRED", 1L));
    }

    @Test
    void aTapBeforeTheCaptchaIsSolvedGoesOnOnceItIs() {
        Sale sale = open(NewSale.withStock(1).with("challenge", "CAPTCHA"));
        Page page = storefront(phone("zh-CN"), newBuyer(), "/sales/" + sale.id());
        assertShows(page, FakeCaptcha.BUTTON);
        assertLooksRight(page, "storefront-captcha");

        page.locator(".buying [type=submit]").click();
        button(page, FakeCaptcha.BUTTON).click();

        assertShows(page, "抢到了");
        assertDoesNotShow(page, FakeCaptcha.BUTTON);
    }

    @Test
    void aCaptchaThatIsDownSaysSoAndThePageFollowsTheOperatorsSwitch() {
        Sale sale = open(NewSale.withStock(1).with("challenge", "CAPTCHA"));
        CAPTCHA.behave(FakeCaptcha.Behaviour.DOWN);
        Page page = storefront(newBuyer(), "/sales/" + sale.id());
        button(page, "Buy now").click();
        assertShows(page, "could not be loaded");

        Page form = console("/sales/" + sale.id() + "/edit");
        field(form, "Check for robots").selectOption("PROOF_OF_WORK");
        form.locator("main [type=submit]").click();
        promptly().until(() -> client.sale(sale.id()).text("challenge").equals("PROOF_OF_WORK"));
        button(page, "Buy now").click();

        assertShows(page, "It is yours");
    }
}
