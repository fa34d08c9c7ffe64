package dev.seckill.system.buying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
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

class MaxPriceTest extends AbstractSingleInstanceTest {
    @Test
    void aClaimAboveItsMaxPriceTakesNothingAndOneAtItOrBelowPaysThePriceOfTheMoment() {
        Sale sale = open(NewSale.withStock(2).with("price", 4_900));
        Buyer buyer = newBuyer();
        sale.edit(Map.of("price", 49_000)).expect(200);

        assertProblem(send(sale, buyer, "claims", 4_900), 409, "PRICE_CHANGED");
        sale.awaitBooks(2, 0, 0);

        String exact = send(sale, buyer, "claims", 49_000).expect(202).orderId();
        String generous = send(sale, newBuyer(), "claims", 50_000).expect(202).orderId();
        sale.awaitBooks(0, 2, 0);
        assertThat(List.of(exact, generous)).allMatch(id -> operator.order(id).number("amount") == 49_000);
    }

    @Test
    void anEntryIsRefusedAboveItsMaxPriceAndPassedOverIfThePriceRisesBeforeItsTurn() {
        Sale sale = open(NewSale.drawOf(2).with("price", 4_900));
        Buyer careful = newBuyer();
        Buyer willing = newBuyer();
        assertProblem(send(sale, careful, "entry", 4_899), 409, "PRICE_CHANGED");
        send(sale, careful, "entry", 4_900).expect(202);
        send(sale, willing, "entry", 49_000).expect(202);

        sale.edit(Map.of("price", 49_000)).expect(200);
        operator.startNow(sale.id()).expect(200);

        assertThat(operator.order(sale.awaitWin(willing)).number("amount")).isEqualTo(49_000);
        eventually().until(() -> operator.line(sale.id()).body().contains("PASSED_OVER"));
        assertThat(careful.standing(sale.id()).text("status")).isEqualTo("LOST");
        sale.awaitBooks(1, 1, 0);
    }

    private static Reply send(Sale sale, Buyer buyer, String route, int maxPrice) {
        return answered(() -> buyer.fromNewAddress()
                .send(Request.post("/sales/" + sale.id() + "/" + route).json(Map.of("maxPrice", maxPrice))));
    }
}
