package dev.seckill.system.catalogue;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.store.MysqlConnection;
import dev.seckill.system.support.AbstractRetentionStackTest;
import dev.seckill.system.support.Metrics;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Traffic;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchiveTest extends AbstractRetentionStackTest {

    private static final String FEED = "seckill:real:{feed}:";

    @Test
    void anArchivedSaleReadsAsBeforeAlsoOnANewGatewayAfterRedisHasLostTheFeed() {
        Campaign campaign = Campaign.create(operator, Map.of());
        Sale sale = new Sale(client, campaign.open(NewSale.withStock(1), "shoe", "42"));
        campaign.open(NewSale.withStock(1).startsAt(Instant.now().minusSeconds(7200)), "shoe", "43");
        campaign.change("end").expect(200);
        eventually().until(() -> campaign.page().text("state").equals("ENDED"));
        List<Object> before = publicReads(campaign, sale);

        addClosedSales(250);
        eventually().until(() -> !redis.commands().hexists(FEED + "entries", "sale:" + sale.id()));
        eventually()
                .until(() -> operator.list("/sales?state=ENDED").stream()
                                .filter(listed -> listed.path("id").asString().startsWith("sa"))
                                .count()
                        >= 250);
        List<String> listed = operator.list("/sales", each -> each.path("id").asString());
        assertThat(publicReads(campaign, sale)).isEqualTo(before);
        assertThat(redis.commands().hkeys(FEED + "entries"))
                .filteredOn(name -> name.startsWith("sale:sa0"))
                .hasSizeLessThanOrEqualTo(100);

        stack.stop("gateway-1");
        redis.commands().del(FEED + "head", FEED + "entries", FEED + "ranks", FEED + "changes");
        stack.start("gateway-1");
        client.closeIdleConnections();
        eventually().until(() -> client.send(Request.get("/sales")).status() == 200);

        assertThat(publicReads(campaign, sale)).isEqualTo(before);
        assertThat(operator.list(
                        "/sales?order=earliest", each -> each.path("id").asString()))
                .isEqualTo(listed.reversed());
        assertProblem(sale.claim(newBuyer()), 409, "ENDED");
        assertProblem(newBuyer().claim("szzzzzzz"), 404, "SALE_NOT_FOUND");

        sale.edit(Map.of("title", "Renamed")).expect(200);
        eventually().until(() -> client.sale(sale.id()).text("title").equals("Renamed"));
        campaign.open(NewSale.withStock(1).startsAt(Instant.now().plusSeconds(600)), "shoe", "44");
        assertThat(campaign.awaitShown(3))
                .extracting(shown -> shown.path("state").asString())
                .containsExactly("ENDED", "ENDED", "SCHEDULED");
        assertThat(new Metrics(stack, client).sum("gateway-1", "seckill_next_start_seconds{lane=\"real\""))
                .isBetween(1.0, 600.0);
    }

    private List<Object> publicReads(Campaign campaign, Sale sale) {
        return List.of(
                Traffic.answered(() -> client.sale(sale.id())).expect(200).body(),
                campaign.page().expect(200).body(),
                operator.list("/sales?campaignId=" + campaign.id()),
                operator.list("/campaigns").stream()
                        .filter(listed -> listed.path("id").asString().equals(campaign.id()))
                        .findFirst()
                        .orElseThrow());
    }

    private void addClosedSales(int count) {
        Sale original = saleOf(1);
        operator.end(original.id()).expect(200);
        String copied =
                "version, switch_position, closed, stock, buckets, shard_database, shard_table, terms, seed, request_digest, created_at";
        try (var mysql = new MysqlConnection(stack.catalogueServer())) {
            mysql.execute("USE seckill_catalogue_real");
            eventually()
                    .until(() ->
                            mysql.number("SELECT COUNT(*) FROM sales WHERE switch_position = 'ENDED' AND NOT closed")
                                    == 0);
            for (int number = 0; number < count; number++) {
                mysql.execute("INSERT INTO sales (id, %1$s) SELECT 'sa%2$06d', %1$s FROM sales WHERE id = '%3$s'"
                        .formatted(copied, number, original.id()));
            }
        }
    }
}
