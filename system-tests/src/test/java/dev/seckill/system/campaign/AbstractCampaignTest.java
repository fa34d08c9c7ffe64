package dev.seckill.system.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

abstract class AbstractCampaignTest extends AbstractSingleInstanceTest {

    static final int STOCK = 10;

    /** One unit a person of each product, and three in all. */
    Campaign limitedCampaign() {
        return Campaign.create(operator, Map.of("maxUnitsPerBuyer", 3, "maxUnitsPerProduct", 1));
    }

    Sale saleIn(Campaign campaign, String productId, String variant) {
        return new Sale(client, campaign.open(NewSale.withStock(STOCK), productId, variant));
    }

    List<Sale> sizesIn(Campaign campaign, int count) {
        return IntStream.range(0, count)
                .mapToObj(size -> saleIn(campaign, "shoe", "size-" + size))
                .toList();
    }

    /** Returns the campaign's sales in the order in which they were added. */
    List<JsonNode> salesOf(Campaign campaign) {
        return operator.list("/admin/sales?campaignId=" + campaign.id()).reversed();
    }

    void assertPassesTheAudit(Campaign campaign) {
        assertThat(new Auditor(stack, Lane.REAL, Duration.ofSeconds(30)).auditCampaignAndSales(campaign.id()))
                .isEmpty();
    }
}
