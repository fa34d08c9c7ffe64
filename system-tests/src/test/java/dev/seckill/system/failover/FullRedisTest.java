package dev.seckill.system.failover;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FullRedisTest extends AbstractSingleInstanceTest {
    @AfterEach
    void makeRoom() {
        redis.commands().configSet("maxmemory", "0");
        awaitHealthy();
    }

    @Test
    void healthNamesTheCauseAndTheOperatorCanPauseAndEndASaleWhichFreesItsMemory() {
        Sale sale = saleOf(5);
        Buyer payer = newBuyer();
        Buyer leaver = newBuyer();
        String toPay = sale.order(payer);
        String toCancel = sale.order(leaver);

        redis.commands().configSet("maxmemory", "1");

        awaitDown("redis", "maxmemory");
        assertProblem(newBuyer().fromNewAddress().claim(sale.id()), 503, "UNAVAILABLE");
        assertThat(payer.orders(sale.id())
                        .expect(200)
                        .json()
                        .at("/items/0/orderId")
                        .asString())
                .isEqualTo(toPay);
        payments.report(Payment.of(toPay, NewSale.PRICE)).expect(200);
        leaver.cancel(toCancel).expect(200);
        sale.awaitBooks(4, 0, 1);

        operator.pause(sale.id()).expect(200);
        sale.awaitState("PAUSED");
        assertThat(redis.keysOf(Lane.REAL, sale)).isNotEmpty();
        operator.end(sale.id()).expect(200);
        sale.awaitState("ENDED");
        eventually().until(() -> redis.keysOf(Lane.REAL, sale).isEmpty());
    }
}
