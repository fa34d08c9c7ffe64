package dev.seckill.system.operating;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.FailedEvents;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.StackClassOrderer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** Comes last on its stack, which it leaves with a third order database. */
@Order(StackClassOrderer.LAST)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RestartTest extends AbstractSingleInstanceTest {
    @Test
    @Order(1)
    void downAndUpInMidSaleLoseNothingEvenWithTheServicesStartedBeforeTheirStores() {
        Sale sale = saleOf(10);
        Sale paused = saleOf(1);
        Buyer payer = newBuyer();
        Buyer banned = newBuyer();
        Payment payment = Payment.of(sale.order(payer), NewSale.PRICE);
        payments.report(payment).expect(200);
        operator.pause(paused.id()).expect(200);
        operator.banBuyer(banned.id()).expect(201);
        Sale refusedSale = saleOf(1);
        String unshipped = refusedSale.order(newBuyer());
        EVENT_RECEIVER.refuseEventsOf(unshipped);
        payments.report(Payment.of(unshipped, NewSale.PRICE)).expect(200);
        var failedEvents = new FailedEvents(operator);
        JsonNode failed = failedEvents.awaitOf(unshipped, 1).getFirst();
        Sale lapsing = open(NewSale.withStock(1).expiringAfter(Duration.ofSeconds(5)));
        lapsing.order(newBuyer());
        List<String> justAccepted =
                atOnce(newBuyers(5), buyer -> sale.claim(buyer).orderId());

        stack.down();
        stack.launch("gateway-1", "seckill-1", "order-1");
        for (String service : List.of("gateway-1", "seckill-1", "order-1")) {
            SeckillClient direct = client.at("http://127.0.0.1:" + stack.port(service));
            eventually()
                    .atMost(Duration.ofMinutes(3))
                    .until(() -> direct.send(Request.raw("GET", "/livez")).status() == 200);
        }
        assertProblem(newBuyer().claim(sale.id()), 503, "UNAVAILABLE");
        stack.up();

        sale.awaitBooks(4, 5, 1);
        assertThat(sale.orderIds()).containsAll(justAccepted);
        assertThat(sale.claim(payer).orderId()).isEqualTo(payment.orderId());
        assertThat(answered(() -> payments.report(payment)).text("outcome")).isEqualTo("DUPLICATE");
        assertProblem(paused.claim(newBuyer()), 409, "PAUSED");
        assertProblem(sale.claim(banned), 403, "BLACKLISTED");
        lapsing.awaitBooks(1, 0, 0);
        assertThat(sale.buyTheRest()).isEqualTo(4);
        assertThat(failedEvents.awaitOf(unshipped, 1).getFirst().path("id")).isEqualTo(failed.path("id"));
        EVENT_RECEIVER.takeEverything();
        failedEvents.drain();
        assertThat(EVENT_RECEIVER.eventsOf(refusedSale.id()))
                .extracting(event -> event.path("eventId").asString())
                .containsExactly(failed.path("eventId").asString());
    }

    @Test
    @Order(2)
    void anOrderDatabaseIsAddedWithNoDataMoved() {
        Buyer buyer = newBuyer();
        Map<Sale, String> earlier = IntStream.range(0, 6)
                .mapToObj(this::saleOfProduct)
                .collect(toMap(sale -> sale, sale -> sale.order(buyer)));
        List<String> servers = new ArrayList<>(stack.orderDatabases());
        servers.add(servers.getFirst());

        stack.stop("order-1");
        stack.start("order-1", Map.of("seckill.order-databases", String.join(",", servers)));

        eventually()
                .until(() -> operator.health()
                        .json()
                        .at("/parts/orderDatabase2/status")
                        .asString("")
                        .equals("UP"));
        earlier.forEach((sale, orderId) -> {
            assertThat(Sale.databaseOf(sale.order(newBuyer()))).isEqualTo(Sale.databaseOf(orderId));
            sale.awaitBooks(1, 2, 0);
        });
        List<String> later = IntStream.range(0, 6)
                .mapToObj(number -> saleOfProduct(number).order(buyer))
                .toList();
        assertThat(later).extracting(Sale::databaseOf).contains(2);
        assertThat(buyer.orders().json().path("items"))
                .extracting(order -> order.path("orderId").asString())
                .containsAll(earlier.values())
                .containsAll(later);
    }

    private Sale saleOfProduct(int number) {
        return open(NewSale.withStock(3).with("productId", "product-" + number));
    }
}
