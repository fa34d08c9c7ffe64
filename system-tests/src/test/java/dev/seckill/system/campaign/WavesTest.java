package dev.seckill.system.campaign;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WavesTest extends AbstractCampaignTest {

    private static final String MORNING = "2020-06-18T10:00:00+08:00";
    private static final String FILE = """
            productId,variant,title,startsAt,endsAt,price,stock
            shoe,S,Shoe,2020-06-18 14:00,2090-06-18 10:00,199,5
            shoe,S,Shoe,2020-06-18 10:00,2090-06-18 10:00,199,5
            hat,,Hat,2020-06-18 10:00,2090-06-18 10:00,199,5
            shoe,L,Shoe,2020-06-18 10:00,2090-06-18 10:00,199,5
            """;

    private Campaign campaign;

    @BeforeEach
    void importTwoWaves() {
        campaign = limitedCampaign();
        campaign.importFile(FILE).expect(200);
    }

    @Test
    void thePageGroupsPublishedSalesByWaveAndProductInTheFilesOrder() {
        assertThat(change("publish", MORNING).number("changed")).isEqualTo(3);
        assertThat(campaign.awaitShown(3))
                .extracting(sale ->
                        sale.path("productId").asString() + sale.path("variant").asString(""))
                .containsExactly("shoeS", "shoeL", "hat");
        assertThat(campaign.change("publish").body()).isEqualTo("{\"changed\":1,\"unchanged\":3}");
        Sale sale = saleAt(0);

        Reply page = campaign.page();
        assertThat(page.json().path("waves"))
                .extracting(wave -> wave.path("products").size())
                .containsExactly(2, 1);
        Request unlessChanged = Request.get("/campaigns/" + campaign.id())
                .header("If-None-Match", page.header("ETag").orElseThrow());
        assertThat(client.send(unlessChanged).status()).isEqualTo(304);
        sale.order(newBuyer());
        promptly().until(() -> client.send(unlessChanged).status() == 200);
        assertThat(campaign.awaitShown(4).getFirst().path("remaining").asInt()).isEqualTo(4);
        assertThat(client.send(Request.get("/campaigns?limit=1000")).json().findValuesAsString("id"))
                .contains(campaign.id());
        assertThat(client.send(Request.get("/sales?campaignId=" + campaign.id()))
                        .json()
                        .path("items"))
                .hasSize(4);
        assertThat(client.send(Request.get("/sales?limit=1000&campaignId=none")).body())
                .doesNotContain(campaign.id());
    }

    @Test
    void oneCallPausesResumesOrEndsAWaveAndLeavesTheOthers() {
        campaign.change("publish").expect(200);
        Sale morning = saleAt(2);
        Sale afternoon = saleAt(3);

        change("pause", MORNING).expect(200);
        assertProblem(morning.claim(newBuyer()), 409, "PAUSED");
        afternoon.claim(newBuyer()).expect(202);
        change("resume", MORNING).expect(200);
        morning.awaitState("OPEN");
        morning.claim(newBuyer()).expect(202);
        change("end", MORNING).expect(200);

        assertProblem(morning.claim(newBuyer()), 409, "ENDED");
        assertThat(campaign.change("pause").number("changed")).isOne();
        assertNamesField(change("resume", "2020-06-18T11:00:00+08:00"), "startsAt");
    }

    @Test
    void theBooksAndTheOrdersAddUpForAllOfItOrOneWave() {
        campaign.change("publish").expect(200);
        Reply paid = saleAt(1).paidOrder(newBuyer());
        String unpaid = saleAt(3).order(newBuyer());

        Reply books = operator.send(Request.get(campaign.route("/books"))).expect(200);

        assertThat(Stream.of("stock", "available", "pendingPayment", "sold", "received")
                        .map(books::number))
                .containsExactly(20L, 18L, 1L, 1L, NewSale.PRICE);
        assertThat(books.text("balanced")).isEqualTo("true");
        assertThat(books.json().path("waves"))
                .extracting(
                        wave -> wave.path("sold").asInt(),
                        wave -> wave.at("/states/OPEN").asInt())
                .containsExactly(tuple(1, 3), tuple(0, 1));
        assertThat(operator.send(Request.get(campaign.route("/books?startsAt=" + MORNING)))
                        .number("stock"))
                .isEqualTo(15);
        assertThat(operator.send(Request.get(campaign.route("/orders.csv"))).body())
                .contains(paid.orderId(), unpaid);
        assertThat(operator.send(Request.get(campaign.route("/orders.csv?startsAt=" + MORNING)))
                        .body()
                        .lines()
                        .skip(1))
                .singleElement()
                .asString()
                .startsWith(paid.orderId())
                .endsWith(",L");
        assertThat(paid.text("variant")).isEqualTo("L");
        assertThat(eventually().until(() -> EVENT_RECEIVER.eventsOf(paid.text("saleId")), events -> !events.isEmpty()))
                .extracting(event -> event.path("variant").asString())
                .containsExactly("L");
    }

    @Test
    void aRehearsalHasTheSameLimitsTouchesNothingRealAndStartsAfreshAfterAPurge() {
        var twin = new Campaign(client.shadow().operator(), campaign.id());
        Buyer tester = client.shadow().buyer(newBuyerId());
        List<JsonNode> real = salesOf(campaign);
        var small = new Sale(client.shadow(), real.get(1).path("id").asString());
        var large = new Sale(client.shadow(), real.get(3).path("id").asString());
        Request page = Request.get("/campaigns/" + campaign.id());

        for (int round = 0; round < 2; round++) {
            operator.send(Request.post(campaign.route("/rehearsal"))).expect(201);
            assertProblem(operator.send(Request.post(campaign.route("/rehearsal"))), 409, "WRONG_STATE");
            promptly().until(() -> tester.send(page).body().contains(large.id()));

            assertThat(tester.send(page).json().path("waves").findValuesAsString("state"))
                    .containsExactly("OPEN", "OPEN", "OPEN", "SCHEDULED");
            // The gateway reads each lane's feed on its own, so it may learn of the real drafts after their copies.
            assertProblem(promptly().until(twin::page, shown -> shown.status() != 200), 404, "NOT_FOUND");
            (round == 0 ? small : large).order(tester);
            assertProblem((round == 0 ? large : small).claim(tester), 409, "LIMIT_REACHED");

            operator.send(Request.delete(campaign.route("/rehearsal"))).expect(204);
            promptly().until(() -> tester.send(page).status() == 404);
        }

        assertProblem(twin.operator().send(Request.get(campaign.route(""))), 404, "NOT_FOUND");
        // A check of the campaign's limits may still be running in the background, and holds a lock under its id.
        String ofRehearsal = "seckill:shadow:*" + campaign.id() + "*";
        promptly()
                .untilAsserted(
                        () -> assertThat(redis.commands().keys(ofRehearsal)).isEmpty());
        assertThat(operator.send(Request.get(campaign.route("/books"))).number("available"))
                .isEqualTo(20);
    }

    @Test
    void aSaleCannotChangeItsCampaignOrNameOneThatDoesNotExist() {
        var sale = new Sale(client, salesOf(campaign).getFirst().path("id").asString());

        assertNamesField(sale.edit(Map.of("campaignId", limitedCampaign().id())), "campaignId");
        assertNamesField(operator.create(NewSale.withStock(1).with("campaignId", "c0000000")), "campaignId");
        assertNamesField(
                operator.create(
                        NewSale.withStock(1).with("campaignId", campaign.id()).buckets(2)),
                "buckets");
    }

    @Test
    void aFileThatIsLoadedInSeveralStepsSellsToItsLastRow() {
        Campaign wide = Campaign.create(operator, Map.of("buckets", 64, "maxUnitsPerBuyer", 1));
        wide.importFile(FILE
                        + IntStream.range(0, 12)
                                .mapToObj(
                                        size -> "cap,%d,Cap,2020-06-18 20:00,2090-06-18 10:00,199,5\n".formatted(size))
                                .collect(joining()))
                .expect(200);
        wide.change("publish").expect(200);

        new Sale(client, wide.awaitShown(16).getLast().path("id").asString()).order(newBuyer());

        assertThat(operator.send(Request.get(wide.route("/books"))).number("available"))
                .isEqualTo(16 * 5 - 1);
        assertThat(wide.change("end").number("changed")).isEqualTo(16);
    }

    private Reply change(String action, String wave) {
        return operator.send(Request.post(campaign.route("/" + action)).json(Map.of("startsAt", wave)));
    }

    /** Returns a sale by its place on the page. */
    private Sale saleAt(int index) {
        return new Sale(client, campaign.awaitShown(4).get(index).path("id").asString());
    }
}
