package dev.seckill.system.pages;

import static dev.seckill.system.support.Checks.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.seckill.loadtest.audit.draw.Seed;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.system.support.FakeBeacon.Behaviour;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "SECKILL_CHROMIUM", matches = ".+")
class DrawPagesTest extends InABrowser {
    @AfterEach
    void restoreTheBeacon() {
        BEACON.behave(Behaviour.HONEST);
    }

    @Test
    void aQuickDrawLooksLikeAnOrdinarySaleAndIsDecidedByItsSeed() {
        Instant later = Instant.now().plusSeconds(600);
        Sale sale = open(NewSale.drawOf(1).startsAt(later.plusSeconds(9)).with("entriesOpenAt", later.toString()));
        Map<String, Page> pages =
                newBuyers(2).stream().collect(toMap(Buyer::id, buyer -> storefront(buyer, "/sales/" + sale.id())));
        for (Page page : pages.values()) {
            assertShows(page, "Starts in");
            assertShows(page, "Everyone who taps in the first 9 seconds has the same chance");
            PlaywrightAssertions.assertThat(page.getByText("Draw", new Page.GetByTextOptions().setExact(true)))
                    .hasCount(0);
            assertDoesNotShow(page, "Enter the draw");
        }

        Instant opening = Instant.now().plusSeconds(3);
        sale.edit(Map.of(
                        "entriesOpenAt",
                        opening.toString(),
                        "startsAt",
                        opening.plusSeconds(10).toString()))
                .expect(200);
        pages.values().forEach(page -> page.reload());
        for (Page page : pages.values()) {
            button(page, "Buy now").click();
            assertShows(page, "The result comes in a few seconds");
        }
        assertLooksRight(pages.values().iterator().next(), "quick-draw");

        List<Page> order = new Seed(awaitDraw(sale).text("seed"))
                .inOrder(pages.keySet()).stream().map(pages::get).toList();
        assertShows(order.getFirst(), "Time left to pay");
        assertShows(order.getLast(), "You are number 1 in line");
    }

    @Test
    void bothPagesSayWhyADrawIsLateAndABuyerChecksTheirOwnLot() {
        Sale sale = open(NewSale.drawOf(1).with("beacon", true));
        Buyer buyer = newBuyer();
        sale.enter(buyer, 1).expect(202);
        BEACON.behave(Behaviour.DOWN);
        long round = operator.startNow(sale.id()).expect(200).number("beaconRound");
        Page page = storefront(buyer, "/sales/" + sale.id());
        assertShows(page, "The draw is waiting for a public random number");

        eventually().until(() -> !client.sale(sale.id()).text("beaconProblem").isEmpty());
        assertShows(page, "The draw is late");
        Page console = console("/sales/" + sale.id());
        assertShows(console, "no relay of the beacon has given round " + round);
        assertLooksRight(console, "late-draw");
        BEACON.behave(Behaviour.HONEST);

        Reply drawn = awaitDraw(sale);
        Seed key = new Seed(drawn.text("seed")).mixedWith(drawn.text("beaconSignature"));
        page.getByText("Check the draw").click();
        assertShows(page, "The seed matches its hash");
        assertShows(page, key.lotOf(buyer.id()));
        field(page, "Your buyer id").fill("张三");
        assertShows(page, key.lotOf("张三"));
        assertThat(page.content()).doesNotContain("The draw is late");
        assertLooksRight(page, "own-lot");
    }

    private Reply awaitDraw(Sale sale) {
        return eventually()
                .until(
                        () -> client.sale(sale.id()),
                        shown -> !shown.text("seed").isEmpty());
    }
}
