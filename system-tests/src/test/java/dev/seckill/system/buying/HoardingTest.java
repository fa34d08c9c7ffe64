package dev.seckill.system.buying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.promptly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What keeps one buyer from holding a unit that they never pay for. */
class HoardingTest extends AbstractSingleInstanceTest {

    @ParameterizedTest(name = "rebuilt {0}")
    @ValueSource(booleans = {false, true})
    void aBuyerMayClaimAndCancelOnlyMaxRebuysMoreTimes(boolean rebuilt) {
        Sale sale = open(NewSale.withStock(1).with("maxRebuys", 2));
        Buyer buyer = newBuyer();
        String orderId = "";

        for (int order = 0; order < 3; order++) {
            orderId = promptly()
                    .until(() -> sale.claim(buyer), reply -> reply.status() == 202)
                    .orderId();
            sale.awaitBooks(0, 1, 0);
            buyer.cancel(orderId).expect(200);
            sale.awaitBooks(1, 0, 0);
            if (rebuilt) {
                operator.rebuild(sale.id()).expect(200);
            }
        }
        sale.edit(Map.of("title", "Edited, so that the gateway forgets its answer"))
                .expect(200);
        promptly().until(() -> client.sale(sale.id()).text("title").startsWith("Edited"));

        Reply refusal = sale.claim(buyer);
        assertProblem(refusal, 409, "ALREADY_PURCHASED");
        assertThat(refusal.orderId()).isEqualTo(orderId);
        sale.claim(newBuyer()).expect(202);
    }

    @Test
    void aBanCanCancelTheBuyersUnpaidOrdersEvenOneThatIsStillQueued() {
        List<Sale> sales = List.of(saleOf(1), saleOf(1), saleOf(1));
        Buyer buyer = newBuyer();
        sales.get(0).paidOrder(buyer);
        String unpaid = sales.get(1).order(buyer);
        assertThat(operator.banBuyer(buyer.id() + "-other").body()).doesNotContain("cancelledOrders");
        sales.get(2).claim(buyer).expect(202);

        Reply ban = operator.send(Request.post("/admin/blacklist")
                .json(Map.of("type", "BUYER", "value", buyer.id(), "cancelUnpaidOrders", true)));

        assertThat(ban.expect(201).number("cancelledOrders")).isEqualTo(2);
        assertThat(operator.order(unpaid).text("cancelReason")).isEqualTo("BUYER_BANNED");
        sales.get(0).awaitBooks(0, 0, 1);
        sales.get(1).awaitBooks(1, 0, 0);
        sales.get(2).awaitBooks(1, 0, 0);
    }
}
