package dev.seckill.system.campaign;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LimitsTest extends AbstractCampaignTest {

    @Test
    void buyersWhoClaimEverythingAtOnceGetOnePairAndThreeItems() {
        Campaign campaign = limitedCampaign();
        List<Sale> sales = IntStream.range(0, 12)
                .mapToObj(index -> saleIn(campaign, "product-" + index / 3, "size-" + index % 3))
                .toList();
        List<Buyer> buyers = newBuyers(5);

        for (Buyer buyer : buyers) {
            List<Reply> replies = atOnce(sales, sale -> sale.claim(buyer));

            assertThat(replies)
                    .filteredOn(reply -> reply.status() != 202)
                    .hasSize(9)
                    .allSatisfy(reply -> assertProblem(reply, 409, "LIMIT_REACHED"));
            assertThat(eventually().until(() -> buyer.orders().json().path("items"), items -> items.size() == 3))
                    .allSatisfy(
                            order -> assertThat(order.path("status").asString()).isEqualTo("PENDING_PAYMENT"))
                    .extracting(order -> order.path("productId").asString())
                    .doesNotHaveDuplicates();
        }
        assertPassesTheAudit(campaign);
    }

    @Test
    void aBuyerAtTheLimitIsRefusedFromMemoryUntilAnOrderIsFreedAndThenOnlyOnce() {
        Campaign campaign = limitedCampaign();
        List<Sale> sizes = sizesIn(campaign, 3);
        Buyer buyer = newBuyer();
        String orderId = sizes.get(0).order(buyer);

        Reply refusal = sizes.get(1).claim(buyer);
        assertProblem(refusal, 409, "LIMIT_REACHED");
        assertThat(refusal.text("limit")).isEqualTo("maxUnitsPerProduct");
        assertThat(sizes.get(2).claim(buyer).body()).isEqualTo(refusal.body());
        assertThat(sizes.get(0).claim(buyer).orderId()).isEqualTo(orderId);
        promptly().untilAsserted(() -> assertThat(sizes.get(2).funnel()).isEqualTo(Map.of("LIMIT_REACHED", 1L)));

        buyer.cancel(orderId).expect(200);
        promptly().until(() -> sizes.get(1).claim(buyer).status() == 202);
        operator.send(Request.post(sizes.get(0).route("/events/resend"))).expect(202);
        eventually().until(() -> EVENT_RECEIVER.deliveriesOf(orderId).size() >= 2);

        assertProblem(sizes.get(2).claim(buyer), 409, "LIMIT_REACHED");
        assertPassesTheAudit(campaign);
    }

    @Test
    void anOrderOfAClosedWaveCountsThroughALossOfRedisAndIsGivenBackWhenItIsFreed() {
        Campaign campaign = limitedCampaign();
        List<Sale> sizes = sizesIn(campaign, 2);
        Buyer buyer = newBuyer();
        String orderId = sizes.get(0).order(buyer);
        operator.end(sizes.get(0).id()).expect(200);
        eventually().until(() -> redis.keysOf(Lane.REAL, sizes.get(0)).isEmpty());

        redis.commands()
                .del(Stream.concat(setsOf(campaign).stream(), redis.keysOf(Lane.REAL, sizes.get(1)).stream())
                        .toArray(String[]::new));

        assertProblem(sizes.get(1).claim(buyer), 409, "LIMIT_REACHED");
        buyer.cancel(orderId).expect(200);
        promptly().until(() -> sizes.get(1).claim(buyer).status() == 202);
        assertPassesTheAudit(campaign);

        campaign.change("end").expect(200);
        eventually().until(() -> setsOf(campaign).isEmpty());
    }

    @Test
    void theLedgerRejectsWhatADamagedRedisGrantsAndRedisIsMended() {
        Campaign campaign = limitedCampaign();
        List<Sale> sizes = sizesIn(campaign, 2);
        Buyer buyer = newBuyer();
        sizes.get(0).order(buyer);

        // The periodic check may put the order back before the claim arrives, and then the script refuses it.
        setsOf(campaign).forEach(key -> redis.commands().zremrangebyrank(key, 1, -1));
        Reply second = sizes.get(1).claim(buyer);

        if (second.status() == 202) {
            sizes.get(1).awaitStatus(second.orderId(), "REJECTED");
            assertThat(operator.order(second.orderId()).text("cancelReason")).isEqualTo("LIMIT_REACHED");
        } else {
            assertProblem(second, 409, "LIMIT_REACHED");
        }
        assertPassesTheAudit(campaign);
    }

    @Test
    void rebuildingOneSaleKeepsEverySalesShare() {
        Campaign campaign = limitedCampaign();
        List<Sale> sizes = sizesIn(campaign, 2);
        List<Buyer> buyers = newBuyers(2);
        sizes.get(0).order(buyers.get(0));
        sizes.get(1).order(buyers.get(1));

        operator.rebuild(sizes.get(0).id()).expect(200);

        assertProblem(sizes.get(1).claim(buyers.get(0)), 409, "LIMIT_REACHED");
        assertProblem(sizes.get(0).claim(buyers.get(1)), 409, "LIMIT_REACHED");
    }

    @Test
    void aBuyerWhoEntersTheDrawOfEverySizeWinsOneAndTheRestGoToOthers() {
        Campaign campaign = limitedCampaign();
        List<Sale> draws = Stream.of("S", "M", "L")
                .map(size -> new Sale(client, campaign.open(NewSale.drawOf(2), "shoe", size)))
                .toList();
        List<Buyer> buyers = newBuyers(6);
        buyers.forEach(buyer -> draws.forEach(draw -> draw.enter(buyer, 1).expect(202)));

        atOnce(draws, draw -> operator.startNow(draw.id()).expect(200));

        draws.forEach(draw -> draw.awaitBooks(0, 2, 0));
        assertThat(draws)
                .flatMap(draw -> operator.orders(draw.id()))
                .extracting(order -> order.path("buyerId").asString())
                .containsExactlyInAnyOrderElementsOf(
                        buyers.stream().map(Buyer::id).toList());
        assertPassesTheAudit(campaign);
    }

    @Test
    void aWaitlistPassesOverABuyerWhoHasSinceBoughtAnotherSize() {
        Campaign campaign = limitedCampaign();
        var scarce = new Sale(client, campaign.open(NewSale.withStock(1).with("waitlist", true), "shoe", "42"));
        Sale other = saleIn(campaign, "shoe", "43");
        List<Buyer> buyers = newBuyers(3);
        String orderId = scarce.order(buyers.get(0));
        assertThat(scarce.enter(buyers.get(1), 1).status()).isEqualTo(202);
        scarce.awaitPosition(buyers.get(1), 1);
        scarce.enter(buyers.get(2), 1).expect(202);
        other.order(buyers.get(1));

        buyers.get(0).cancel(orderId).expect(200);

        assertThat(scarce.awaitWin(buyers.get(2))).isNotEmpty();
        assertProblem(scarce.enter(buyers.get(1), 1), 409, "LIMIT_REACHED");
    }

    @Test
    void aLimitThatIsSetLaterCountsEarlierOrdersAndARaisedOneAppliesAtOnce() {
        Campaign campaign = Campaign.create(operator, Map.of());
        List<Sale> sizes = sizesIn(campaign, 3);
        Buyer buyer = newBuyer();
        sizes.get(0).order(buyer);
        sizes.get(1).order(buyer);

        operator.send(Request.patch(campaign.route("")).json(Map.of("maxUnitsPerBuyer", 1)))
                .expect(200);
        assertProblem(sizes.get(2).claim(buyer), 409, "LIMIT_REACHED");
        assertPassesTheAudit(campaign);

        operator.send(Request.patch(campaign.route("")).json(Map.of("maxUnitsPerBuyer", 3)))
                .expect(200);
        promptly().until(() -> sizes.get(2).claim(buyer).status() == 202);
        sizes.get(2).awaitBooks(STOCK - 1, 1, 0);
    }

    private List<String> setsOf(Campaign campaign) {
        return redis.commands().keys("seckill:real:*:campaign:" + campaign.id() + ":*");
    }
}
