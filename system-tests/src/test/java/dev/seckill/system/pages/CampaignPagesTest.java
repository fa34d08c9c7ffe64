package dev.seckill.system.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.FilePayload;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.demo.SampleCampaign;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class CampaignPagesTest extends InABrowser {

    @Test
    void aBuyerPicksASizeBuysItAndIsToldWhyNotASecond() {
        Campaign campaign = SampleCampaign.open(client, ZoneId.of("Asia/Shanghai"));
        Buyer buyer = newBuyer();
        Page page = storefront(buyer, "/");
        page.locator(".hero[href$='" + campaign.id() + "']").click();

        assertShows(page, "Limit 1 per product · Limit 3 per person");
        Locator shoe = page.locator(".product").first();
        PlaywrightAssertions.assertThat(shoe).containsText("48% gone");
        assertThat(page.locator("[role=tab] strong").allInnerTexts()).hasSize(4).contains("10:00", "14:00", "20:00");
        assertThat(page.locator(".product").count()).isEqualTo(6);
        assertThat(shoe.locator("del").innerText()).isEqualTo("CN¥699.00");
        assertThat(shoe.locator(".gone").allTextContents()).containsExactly("41 Sold out");
        assertLooksRight(page, "campaign");

        shoe.getByText("42").click();
        button(page, "Buy now").click();
        assertShows(page, "Time left to pay");
        assertLooksRight(page, "variant");
        page.locator(".variants").getByText("43").click();
        assertShows(page, "Stride running shoe · 43");
        button(page, "Buy now").click();
        assertShows(page, "You have bought all that one person may of this product.");

        Page chinese = storefront(phone("zh-CN"), buyer, "/campaigns/" + campaign.id() + "/3");
        assertShows(chinese, "添加到日历");
        assertLooksRight(chinese, "campaign-zh");
        Page wide = desktop(stack.url() + "/#/campaigns/" + campaign.id());
        assertShows(wide, "52% gone");
        assertLooksRight(wide, "campaign-wide");
        Page console = console("/campaigns/" + campaign.id());
        assertShows(console, "The books balance");
        assertLooksRight(console, "campaign-console");
    }

    @Test
    void aBuyerWithEarlyAccessCountsDownToTheirOwnStartAndPutsItInTheirCalendar() throws IOException {
        Campaign campaign = Campaign.create(operator, Map.of("title", "618; <b>大促</b>"));
        Instant early = Instant.now().plus(Duration.ofMinutes(10)).truncatedTo(ChronoUnit.SECONDS);
        var sale = new Sale(
                client,
                campaign.open(
                        NewSale.withStock(2)
                                .startsAt(early.plus(Duration.ofMinutes(30)))
                                .with("earlyAccess", vipFrom(early)),
                        "shoe",
                        "42"));
        campaign.awaitShown(1);
        Buyer plain = newBuyer();
        var vip = new Buyer(
                client, "vip-" + plain.id(), stack.tokens().buyer("vip-" + plain.id(), "vip"), plain.address());
        Page others = storefront(plain, "/campaigns/" + campaign.id());
        Page page = storefront(vip, "/campaigns/" + campaign.id());

        assertThat(others.locator("[role=timer]").innerText()).matches("00:(40:00|3.:..)");
        assertThat(page.locator("[role=timer]").innerText()).matches("00:(10:00|0.:..)");
        assertShows(page, "Your early access");
        Download event =
                page.waitForDownload(() -> button(page, "Add to calendar").click());
        assertThat(Files.readString(event.path()).replace("\r\n ", ""))
                .contains("DTSTART:" + early.toString().replaceAll("[-:]", "") + "\r\n", "SUMMARY:618\\; <b>大促</b> ");

        sale.edit(Map.of("earlyAccess", vipFrom(Instant.now().plusSeconds(3)))).expect(200);
        page.locator(".variants a").click();
        button(page, "Buy now").click();
        assertShows(page, "Time left to pay");
    }

    @ParameterizedTest
    @ValueSource(strings = {"#0b3d91", "#ffd400"})
    void theShopsNameLogoAndAnyColourStayReadable(String color) {
        Campaign campaign = Campaign.create(operator, Map.of());
        campaign.open(NewSale.withStock(2).with("listPrice", 39_900), "shoe", "42");
        campaign.awaitShown(1);
        String logo =
                "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1'/></svg>";
        Page page = phone("en-GB");
        var settings =
                (ObjectNode) client.send(Request.raw("GET", "/storefront.json")).json();
        assertThat(settings.propertyNames()).contains("name", "logoUrl", "color");
        settings.put("name", "Ada & Co").put("logoUrl", logo).put("color", color);
        page.route(
                "**/storefront.json", route -> route.fulfill(new Route.FulfillOptions().setBody(settings.toString())));

        storefront(page, newBuyer(), "/campaigns/" + campaign.id());

        assertShows(page, "0% gone");
        assertThat(page.title()).isEqualTo("Ada & Co");
        assertThat(page.locator(".brand img").getAttribute("src")).isEqualTo(logo);
        assertThat(page.evaluate("getComputedStyle(document.body).getPropertyValue('--pico-primary-background')"))
                .isEqualTo(color);
        assertLooksRight(page, "brand-" + color.substring(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh-CN"})
    void theTemplateImportsAsItIs(String language) throws IOException {
        boolean isEnglish = language.equals("en");
        Campaign campaign = Campaign.create(operator, Map.of());
        Page page = phone(language);
        page.navigate(stack.tokens().consoleLink(stack.url()).replace("#", "#/campaigns/" + campaign.id() + "&"));

        Download template = page.waitForDownload(
                () -> button(page, isEnglish ? "Download a template" : "下载模板").click());
        choose(page, Files.readString(template.path()));
        assertShows(page, isEnglish ? "would create 3" : "将新建 3 个");
        assertLooksRight(page, "import-preview-" + language);
        button(page, isEnglish ? "Import" : "导入").click();

        assertShows(page, isEnglish ? "Draft 2" : "草稿 2");
        assertLooksRight(page, "campaign-console-" + language);
    }

    @Test
    void anOperatorCreatesACampaignMendsAFileAndRunsAWave() {
        Page page = console("/campaigns");
        confirm(page, "New campaign", () -> {
            field(page, "Title").fill("Double 11");
            field(page, "Time zone").selectOption("Asia/Shanghai");
            field(page, "Most units of one product").fill("1");
        });
        assertShows(page, "This campaign has no sales yet.");
        var campaign = new Campaign(operator, page.url().replaceFirst(".*/", ""));
        String file =
                "productId,title,startsAt,endsAt,price,stock\nshoe,Shoe,2020-06-18 10:00,2090-06-18 10:00,1.999,5";

        choose(page, file);
        assertShows(page, "Row 2 · price: \"1.999\" is ambiguous");
        choose(page, file.replace("1.999", "199"));
        button(page, "Import").click();
        confirm(page, "Publish", () -> {});
        var sale = new Sale(client, campaign.awaitShown(1).getFirst().path("id").asString());
        sale.paidOrder(newBuyer());
        PlaywrightAssertions.assertThat(page.locator(".waves article")).containsText("CN¥199.00 received");

        choose(page, file.replace("1.999", "189"));
        assertShows(page, "Price: CN¥199.00 → CN¥189.00");
        button(page, "Pause").click();
        sale.awaitState("PAUSED");
        button(page, "Resume all").click();
        sale.awaitState("OPEN");
        confirm(page, "Edit", () -> field(page, "Most units for a buyer").fill("2"));
        assertShows(page, "Asia/Shanghai · For a buyer: 2 · Of one product: 1");
        confirm(page, "End wave", () -> {});
        sale.awaitState("ENDED");
    }

    @Test
    void anOperatorGivesEarlyAccessAndBansAHoarderFromTheConsole() {
        Sale sale = open(NewSale.withStock(1)
                .startsAt(Instant.parse("2090-06-18T12:00:00Z"))
                .endsAt(Instant.parse("2090-06-19T12:00:00Z")));
        Page page = console("/sales/" + sale.id() + "/edit");
        field(page, "Early access").fill("vip 2090-06-18 07:30");
        field(page, "Most tries after a lapse").fill("1");
        button(page, "Save changes").click();
        assertShows(page, "The sale is saved.");

        JsonNode saved = operator.sale(sale.id()).json();
        assertThat(saved.at("/earlyAccess/0/startsAt").asString()).isEqualTo("2090-06-18T11:30:00Z");
        assertThat(saved.path("maxRebuys").asInt()).isOne();

        Buyer hoarder = newBuyer();
        saleOf(1).order(hoarder);
        go(page, "/blacklist");
        field(page, "Id or address").fill(hoarder.id());
        field(page, "Cancel the buyer's unpaid orders").check();
        button(page, "Ban").click();
        assertShows(page, "Orders cancelled: 1.");
        assertLooksRight(page, "blacklist-cancel");
    }

    private static List<Map<String, String>> vipFrom(Instant time) {
        return List.of(Map.of("scope", "vip", "startsAt", time.toString()));
    }

    private static void choose(Page page, String file) {
        Locator chooser = page.locator("[type=file]");
        PlaywrightAssertions.assertThat(chooser).isEnabled();
        chooser.setInputFiles(new FilePayload("sales.csv", "text/csv", file.getBytes(UTF_8)));
    }
}
