package dev.seckill.system.operating;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StoreOutageTest extends AbstractTwoInstanceTest {
    @Test
    void withRedisHungOrGoneClaimsGetA503AndSellingResumesAfterwards() {
        Sale sale = saleOf(3);
        Buyer holder = newBuyer();
        String orderId = sale.order(holder);
        Buyer unlucky = newBuyer();

        stack.freeze("redis-1");
        assertProblem(unlucky.fromNewAddress().claim(sale.id()), 503, "UNAVAILABLE");
        stack.kill("redis-1");
        assertProblem(unlucky.fromNewAddress().claim(sale.id()), 503, "UNAVAILABLE");

        awaitDown("redis", "");
        assertThat(client.sale(sale.id()).status()).isEqualTo(200);
        assertThat(holder.order(orderId).text("status")).isEqualTo("PENDING_PAYMENT");

        stack.up();
        assertThat(sale.buyTheRest()).isEqualTo(2);
        sale.awaitBooks(0, 3, 0);
    }

    @Test
    void withKafkaDownClaimsWaitUpToTheBacklogLimitAndAllBecomeOrders() {
        Sale sale = saleOf(10_000);
        Set<String> accepted = new HashSet<>();
        stack.stop("kafka");
        awaitDown("kafka", "");

        Buyer first = newBuyer();
        accepted.add(sale.claim(first).orderId());
        assertThat(first.orders(sale.id()).json().at("/items/0/status").asString())
                .isEqualTo("QUEUED");
        List<Buyer> refused = new ArrayList<>();
        eventually().pollInterval(Duration.ofMillis(5)).until(() -> {
            Buyer buyer = newBuyer();
            Reply reply = buyer.claim(sale.id());
            if (reply.status() == 202) {
                accepted.add(reply.orderId());
            } else {
                assertProblem(reply, 503, "UNAVAILABLE");
                refused.add(buyer);
            }
            return reply.text("detail").contains("waiting");
        });

        // Each instance looks at the backlog now and then, so a few claims more than the limit get in.
        assertThat(accepted.size() + refused.size()).isBetween(BACKLOG_LIMIT, 3 * BACKLOG_LIMIT);
        stack.up();
        refused.forEach(buyer -> accepted.add(sale.order(buyer)));
        sale.awaitBooks(10_000 - accepted.size(), accepted.size(), 0);
        assertThat(sale.orderIds()).containsExactlyInAnyOrderElementsOf(accepted);
    }

    @Test
    void withTheCatalogueDownOperatorsGetA503AndCanRepeatTheirRequestsAfterwards() {
        Request sale = Request.post("/admin/sales")
                .idempotencyKey("sale-in-an-outage")
                .json(NewSale.withStock(1).fields());
        Request campaign = Request.post("/admin/campaigns")
                .idempotencyKey("campaign-in-an-outage")
                .json(Map.of("title", "618", "timeZone", "Asia/Shanghai", "currency", NewSale.CURRENCY));

        stack.kill("mysql");
        for (Request request : List.of(sale, campaign, Request.get("/admin/sales"), Request.get("/admin/campaigns"))) {
            assertProblem(operator.send(request), 503, "UNAVAILABLE");
        }

        stack.up();
        answered(() -> operator.send(sale)).expect(201);
        answered(() -> operator.send(campaign)).expect(201);
        sellThroughEachGateway();
    }

    @Test
    void oneOrderDatabaseDownDoesNotStopTheOther() {
        Map<Integer, Sale> byDatabase = new HashMap<>();
        while (byDatabase.size() < 2) {
            Sale sale = saleOf(5);
            byDatabase.putIfAbsent(Sale.databaseOf(sale.order(newBuyer())), sale);
        }
        Sale spared = byDatabase.get(0);
        Sale hit = byDatabase.get(1);
        Buyer buyer = newBuyer();

        stack.kill("mysql-2");
        awaitDown("orderDatabase1", "");

        String waiting = hit.claim(buyer).orderId();
        assertThat(waiting).isNotEmpty();
        assertProblem(payments.report(Payment.of(waiting, NewSale.PRICE)), 503, "UNAVAILABLE");
        assertThat(payments.report(Payment.of(spared.order(newBuyer()), NewSale.PRICE))
                        .text("outcome"))
                .isEqualTo("PAID");
        answered(() -> buyer.cancel(spared.order(buyer))).expect(200);
        spared.awaitBooks(3, 1, 1);

        stack.up();
        hit.awaitStatus(waiting, "PENDING_PAYMENT");
        hit.awaitBooks(3, 2, 0);
    }
}
