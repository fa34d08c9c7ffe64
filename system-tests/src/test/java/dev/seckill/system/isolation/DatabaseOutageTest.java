package dev.seckill.system.isolation;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.Requests;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The second order database, which has the server {@code mysql-2} to itself, fails while its buyers poll. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DatabaseOutageTest extends AbstractTwoInstanceTest {
    private static final int POLLERS = 600;
    private static final int PAYMENTS = 40;

    /** It spreads the payments over more than the 5 s for which a poll may keep a connection. */
    private static final Duration BETWEEN_PAYMENTS = Duration.ofMillis(150);

    private Sale healthy;
    private Sale hit;
    private List<Request> polls;

    @BeforeAll
    void sellInBothDatabases() {
        healthy = saleIn(0, 2 * PAYMENTS);
        hit = saleIn(1, POLLERS);
        List<Buyer> buyers = newBuyers(POLLERS);
        List<String> orderIds = hit.orders(buyers);
        polls = IntStream.range(0, POLLERS)
                .mapToObj(number -> Requests.by(
                        buyers.get(number),
                        Request.get(
                                number % 2 == 0 ? "/orders/" + orderIds.get(number) : "/orders?saleId=" + hit.id())))
                .toList();
    }

    @Test
    @Order(1)
    void aFrozenDatabaseWhoseBuyersPollFailsNoPaymentOrReadOfTheOther() {
        try {
            assertTheHealthyOneServesAfter(() -> stack.freeze("mysql-2"));
        } finally {
            stack.thaw("mysql-2");
        }
        hit.awaitBooks(0, POLLERS, 0);
    }

    @Test
    @Order(2)
    void aKilledDatabaseWhoseBuyersPollFailsNoPaymentOrReadOfTheOther() {
        assertTheHealthyOneServesAfter(() -> stack.kill("mysql-2"));

        stack.up();
        hit.awaitBooks(0, POLLERS, 0);
    }

    private void assertTheHealthyOneServesAfter(Runnable fault) {
        List<Buyer> payers = newBuyers(PAYMENTS);
        List<String> orderIds = healthy.orders(payers);

        try (var pollers = new Pollers(stack, polls, Duration.ofSeconds(1))) {
            pollers.awaitStatus(200);
            fault.run();
            for (int number = 0; number < PAYMENTS; number++) {
                Await.elapse(BETWEEN_PAYMENTS);
                String orderId = orderIds.get(number);
                Reply receipt = payments.report(Payment.of(orderId, NewSale.PRICE));
                assertThat(receipt.expect(200).text("outcome")).isEqualTo("PAID");
                assertThat(payers.get(number).order(orderId).expect(200).text("status"))
                        .isEqualTo("PAID");
            }
            assertProblem(pollers.awaitStatus(503), 503, "UNAVAILABLE");
            assertThat(pollers.statuses()).containsOnly(200, 503);
        }
    }

    private Sale saleIn(int database, int stock) {
        var databases = new Databases(stack, Lane.REAL);
        return eventually()
                .until(() -> saleOf(stock), sale -> databases.sale(sale.id()).database() == database);
    }
}
