package dev.seckill.system.isolation;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Requests;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PollingTest extends AbstractSingleInstanceTest {
    private static final int CONNECTIONS = 600;
    private static final int PAYMENTS = 15;

    /** With a token for each connection the limit on a buyer does not help, and the shares alone protect payments. */
    @ParameterizedTest(name = "{0} lane, {1} tokens")
    @CsvSource({"REAL, 1", "SHADOW, 1", "REAL, 600"})
    void everyPaymentIsRecordedWhile600ConnectionsPollForOrders(Lane lane, int tokens) {
        Sale sale = saleOf(PAYMENTS);
        List<String> orderIds = sale.orders(newBuyers(PAYMENTS));
        SeckillClient theirs = lane == Lane.REAL ? client : client.shadow();
        List<Request> polls = Stream.generate(() -> theirs.buyer(newBuyerId()))
                .limit(tokens)
                .map(buyer -> Requests.in(lane, Requests.by(buyer, Request.get("/orders"))))
                .flatMap(poll -> nCopies(CONNECTIONS / tokens, poll).stream())
                .toList();

        try (var pollers = new Pollers(stack, polls, Duration.ZERO)) {
            pollers.awaitMoreReplies(CONNECTIONS);
            for (String orderId : orderIds) {
                Reply receipt = payments.report(Payment.of(orderId, NewSale.PRICE));
                assertThat(receipt.expect(200).text("outcome")).isEqualTo("PAID");
                pollers.awaitMoreReplies(CONNECTIONS / 10);
            }
            assertThat(pollers.statuses()).contains(200).isSubsetOf(200, 429, 503);
        }
        sale.awaitBooks(0, 0, PAYMENTS);
    }
}
