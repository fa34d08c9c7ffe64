package dev.seckill.system.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.seckill.loadtest.client.Request;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class RolesPageTest extends InABrowser {

    @Test
    void theConsolesMenuFollowsTheClaimsThatTheGatewayReadsRightsFrom() {
        assertThat(client.send(Request.raw("GET", "/console/settings.json")).body())
                .isEqualTo("{\"scopesClaims\":[\"scope\"],\"oidc\":false}");
        String claims =
                "{\"sub\":\"ann\",\"scope\":\"seckill:admin\",\"resource_access\":{\"till.web\":{\"roles\":[\"seckill:redeem\"]}}}";
        Page page = phone("en-GB");
        page.route(
                "**/console/settings.json",
                route -> route.fulfill(
                        new Route.FulfillOptions().setBody("{\"scopesClaims\":[\"resource_access.till.web.roles\"]}")));
        // The page reads a token without checking it, so only its first request has to be let through.
        page.route("**/admin/blacklist*", route -> route.fulfill(new Route.FulfillOptions().setBody("{}")));

        page.navigate(stack.url() + "/console#token=e30."
                + Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8)) + ".x");

        assertShows(page, "Redeem");
        assertThat(page.locator("header a").allInnerTexts()).containsExactly("Console", "Redeem");
    }
}
