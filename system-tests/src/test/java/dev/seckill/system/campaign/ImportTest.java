package dev.seckill.system.campaign;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ImportTest extends AbstractCampaignTest {

    private static final String FILE = """
            productId,variant,title,startsAt,endsAt,price,stock
            shoe,42,Shoe,2020-06-18 10:00,2090-06-18 10:00,199.00,5
            shoe,43,Shoe,2020-06-18 10:00,2090-06-18 10:00,199.00,5
            phone,,Phone,2090-06-18 20:00,2090-06-18 22:00,1999,8
            """;

    @Test
    void aDryRunChangesNothingAndTheImportThenMakesDraftsInTheCampaignsZone() {
        Campaign campaign = limitedCampaign();

        Reply preview = operator.send(
                        Request.post(campaign.route("/import?dryRun=true")).body(FILE))
                .expect(200);
        assertThat(preview.number("created")).isEqualTo(3);
        assertThat(preview.json().at("/changes/2/fields/price/to").asLong()).isEqualTo(199_900);
        assertNamesField(
                operator.send(
                        Request.post(campaign.route("/import?dryrun=true")).body(FILE)),
                "dryRun");
        assertThat(salesOf(campaign)).isEmpty();

        assertThat(campaign.importFile(FILE).body()).isEqualTo("{\"created\":3,\"updated\":0,\"unchanged\":0}");
        assertThat(salesOf(campaign))
                .extracting(
                        sale -> sale.path("startsAt").asString(),
                        sale -> sale.path("price").asInt(),
                        sale -> sale.path("draft").asBoolean())
                .containsExactly(
                        tuple("2020-06-18T02:00:00Z", 19_900, true),
                        tuple("2020-06-18T02:00:00Z", 19_900, true),
                        tuple("2090-06-18T12:00:00Z", 199_900, true));
        assertProblem(campaign.page(), 404, "NOT_FOUND");
        assertPassesTheAudit(campaign);
    }

    @Test
    void oneBadCellKeepsEveryRowOutAndEachIsNamedByRowAndColumn() {
        Campaign campaign = limitedCampaign();

        Reply refusal = campaign.importFile("618\n" + FILE + """
                hat,,Hat,06/07/2090 10:00,2090-07-18 10:00,"1,299",5
                cap,,,2090-06-18 10:00,2090-07-18 10:00,1,5
                shoe,42,Shoe,2020-06-18T02:00:00Z,2090-06-18 10:00,199.00,5
                """);

        assertProblem(refusal, 400, "INVALID_REQUEST");
        assertThat(refusal.json().path("lines"))
                .extracting(error ->
                        error.path("line").asInt() + " " + error.path("column").asString(""))
                .containsExactly("6 startsAt", "6 price", "7 title", "8 ");
        assertThat(refusal.text("detail"))
                .contains("\"06/07/2090 10:00\" is ambiguous", "\"1,299\" is ambiguous", "as row 3");
        assertThat(salesOf(campaign)).isEmpty();
    }

    @Test
    void aCorrectedFileUpdatesAndLeavesStockThatIsSellingAlone() {
        Campaign campaign = limitedCampaign();
        campaign.importFile(FILE).expect(200);
        campaign.change("publish").expect(200);
        List<Sale> sales = campaign.awaitShown(3).stream()
                .map(sale -> new Sale(client, sale.path("id").asString()))
                .toList();
        sales.get(0).order(newBuyer());
        operator.adjustStock(sales.get(0).id(), 2, "more").expect(200);

        Reply again = campaign.importFile(FILE.replace("42,Shoe", "42,Red shoe").replace("1999,8", "1899,6"))
                .expect(200);

        assertThat(List.of(again.number("created"), again.number("updated"), again.number("unchanged")))
                .containsExactly(0L, 2L, 1L);
        assertThat(again.json().at("/warnings/0/detail").asString()).contains("stock stays 7");
        sales.get(0).awaitBooks(6, 1, 0);
        sales.get(2).awaitBooks(6, 0, 0);
        promptly().untilAsserted(() -> assertThat(campaign.page().body()).contains("Red shoe", "189900"));
        assertPassesTheAudit(campaign);
    }

    @Test
    void anExportImportsBackUnchangedAndIntoAnotherCampaignAsACopy() {
        Campaign campaign = limitedCampaign();
        campaign.importFile(FILE).expect(200);
        Instant start = Instant.now().plus(Duration.ofDays(1)).truncatedTo(ChronoUnit.MILLIS);
        NewSale odd = NewSale.ofVouchers(1)
                .without("stock")
                .without("endsAt")
                .startsAt(start)
                .with("title", "=1+1, \"秒杀\" ")
                .with("rules", "a\r\nb")
                .with("currency", "KWD")
                .with("price", 1999)
                .with("maxRebuys", 0)
                .with("burst", 7)
                .with(
                        "earlyAccess",
                        List.of(Map.of(
                                "scope",
                                "@vip",
                                "startsAt",
                                start.minusSeconds(90).toString())));
        campaign.open(odd, "00123", "1-2");
        campaign.open(NewSale.drawOf(3), "draw", "TRUE");
        String export = operator.send(Request.get(campaign.route("/sales.csv")))
                .expect(200)
                .body();

        assertThat(export).contains("'00123,'1-2,\"'=1+1");
        assertThat(campaign.importFile(export).body()).isEqualTo("{\"created\":0,\"updated\":0,\"unchanged\":5}");
        Campaign copy = limitedCampaign();
        assertThat(copy.importFile(export).expect(200).number("created")).isEqualTo(5);
        assertThat(operator.send(Request.get(copy.route("/sales.csv"))).body()).isEqualTo(export);
    }

    @Test
    void theSameFileSentTwiceAtOnceMakesEachSaleOnce() {
        Campaign campaign = limitedCampaign();

        assertThat(atOnce(List.of(FILE, FILE), campaign::importFile))
                .extracting(reply -> reply.number("created"))
                .containsExactlyInAnyOrder(3L, 0L);
        assertThat(salesOf(campaign)).hasSize(3);
    }
}
