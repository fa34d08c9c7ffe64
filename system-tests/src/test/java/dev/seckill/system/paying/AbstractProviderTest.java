package dev.seckill.system.paying;

import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.ProviderStandIns;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;

/** The base of tests that pay through the stand-ins. */
abstract class AbstractProviderTest extends AbstractSingleInstanceTest {

    static final long PRICE = NewSale.PRICE;

    ProviderStandIns standIns;

    /** An order with a payment that has been started. */
    record Checkout(Sale sale, Buyer buyer, String orderId, String attemptId) {}

    @BeforeAll
    void findTheStandIns() {
        standIns = new ProviderStandIns(stack, client);
    }

    Checkout started(Sale sale, String provider) {
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);
        return new Checkout(
                sale,
                buyer,
                orderId,
                start(buyer, orderId, provider).expect(201).text("attemptId"));
    }

    Checkout paid(Sale sale, String provider) {
        Checkout checkout = started(sale, provider);
        standIns.pay(checkout.attemptId()).expect(200);
        sale.awaitStatus(checkout.orderId(), "PAID");
        return checkout;
    }

    /** Asks again while the provider is busy, as a client must. */
    static Reply start(Buyer buyer, String orderId, String provider) {
        return eventually()
                .until(
                        () -> buyer.send(ProviderStandIns.start(orderId, provider)),
                        reply -> reply.status() != 503 && reply.status() != 429);
    }

    Reply refund(String orderId, Map<String, ?> body) {
        return refund(orderId, body, UUID.randomUUID().toString());
    }

    Reply refund(String orderId, Map<String, ?> body, String key) {
        return answered(() -> operator.send(Request.post("/admin/orders/" + orderId + "/refund")
                .idempotencyKey(key)
                .json(body)));
    }

    static void awaitMoney(Sale sale, long received, long refunded, long owed) {
        eventually()
                .untilAsserted(() -> assertThat(
                                Stream.of("received", "refunded", "owed").map(sale.books()::number))
                        .containsExactly(received, refunded, owed));
    }

    List<String> eventsOf(Sale sale) {
        return EVENT_RECEIVER.eventsOf(sale.id()).stream()
                .map(event -> event.path("type").asString())
                .toList();
    }
}
