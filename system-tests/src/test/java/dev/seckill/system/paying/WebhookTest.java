package dev.seckill.system.paying;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookTest extends AbstractSingleInstanceTest {
    private Sale sale;
    private Buyer buyer;
    private String orderId;
    private Payment payment;

    @BeforeEach
    void orderTheOnlyUnit() {
        sale = saleOf(1);
        buyer = newBuyer();
        orderId = sale.order(buyer);
        payment = Payment.of(orderId, NewSale.PRICE);
    }

    @Test
    void theExactAmountPaysTheOrderForGood() {
        assertThat(report(payment).text("outcome")).isEqualTo("PAID");

        Reply order = buyer.order(orderId);
        assertThat(order.text("status")).isEqualTo("PAID");
        assertThat(order.text("paymentMethod")).isEqualTo("balance");
        assertProblem(buyer.cancel(orderId), 409, "WRONG_STATE");
        sale.awaitBooks(0, 0, 1);
    }

    @Test
    void ofNoticesOfOnePaymentThatComeAtOnceAllButOneAreDuplicates() {
        List<Reply> replies = atOnce(Collections.nCopies(10, payment), this::report);

        assertThat(replies)
                .filteredOn(reply -> reply.text("outcome").equals("PAID"))
                .hasSize(1);
        assertThat(replies)
                .filteredOn(reply -> reply.text("outcome").equals("DUPLICATE"))
                .hasSize(9)
                .allMatch(reply -> reply.text("originalOutcome").equals("PAID"));
        assertThat(operator.refunds(sale.id())).isEmpty();
    }

    @Test
    void aSecondPaymentIsOwedBack() {
        report(payment);

        assertOwedBackOnce(Payment.of(orderId, NewSale.PRICE));
        assertThat(sale.statusOf(orderId)).isEqualTo("PAID");
    }

    @ParameterizedTest
    @CsvSource({"19899, CNY", "19901, CNY", "19900, JPY"})
    void anotherAmountOrCurrencyIsOwedBackAndTheOrderStillWaits(long amount, String currency) {
        assertOwedBackOnce(new Payment(orderId, "wrong", amount, currency));

        assertThat(report(payment).text("outcome")).isEqualTo("PAID");
    }

    @Test
    void aPaymentAfterTheExpiryIsOwedBackAndTakesNoUnit() {
        sale = open(NewSale.withStock(1).expiringAfter(Duration.ofSeconds(1)));
        String expired = sale.order(buyer);
        sale.awaitStatus(expired, "EXPIRED");

        assertOwedBackOnce(Payment.of(expired, NewSale.PRICE));

        assertThat(sale.statusOf(expired)).isEqualTo("EXPIRED");
        sale.awaitBooks(1, 0, 0);
    }

    @Test
    void aPaymentInTheGraceTimeStillPays() {
        sale = open(NewSale.withStock(1).with("paymentWindowSeconds", 1).with("paymentGraceSeconds", 600));
        String late = sale.order(buyer);
        Sale graceless = open(NewSale.withStock(1).expiringAfter(Duration.ofSeconds(1)));
        graceless.awaitStatus(graceless.order(buyer), "EXPIRED");

        assertThat(report(Payment.of(late, NewSale.PRICE)).text("outcome")).isEqualTo("PAID");
    }

    @Test
    void moneyForAnOrderThatTheLedgerLacksIsKeptAsUnmatched() {
        Payment stray = Payment.of(Sale.unusedIdLike(orderId), NewSale.PRICE);

        assertThat(report(stray).text("outcome")).isEqualTo("UNMATCHED");
        assertThat(report(stray).text("originalOutcome")).isEqualTo("UNMATCHED");
        assertNamesField(payments.report(Payment.of("another-shops-order", NewSale.PRICE)), "orderId");
    }

    @Test
    void aFailedRefundCanSucceedLaterAndASuccessIsFinal() {
        buyer.cancel(orderId).expect(200);
        String refundId = report(payment).text("refundId");

        assertThat(settle(refundId, "refund.failed")).isEqualTo("FAILED");
        assertThat(settle(refundId, "refund.succeeded")).isEqualTo("SUCCEEDED");
        assertThat(settle(refundId, "refund.failed")).isEqualTo("SUCCEEDED");
        assertNamesField(
                payments.report(Map.of("type", "refund.succeeded", "orderId", orderId, "refundId", "none")),
                "refundId");
    }

    @Test
    void paymentsStraightAfterThe202AllEndPaid() {
        Sale sale = saleOf(30);

        atOnce(
                newBuyers(30),
                buyer -> report(Payment.of(sale.claim(buyer).expect(202).orderId(), NewSale.PRICE)));

        sale.awaitBooks(0, 0, 30);
        assertThat(sale.books().number("unmatched")).isZero();
    }

    @Test
    void aNoticeThatIsUnsignedStaleAlteredOrOfTheOtherLaneIsRefused() {
        String body = """
                {"type": "payment.succeeded", "orderId": "%s", "paymentId": "买单", "amount": 19900, "currency": "CNY"}
                """.formatted(orderId);
        Instant now = Instant.now();

        assertThat(List.of(
                        Request.post("/payments/webhook").body(body),
                        Request.post("/payments/webhook")
                                .bearer(operator.token())
                                .body(body),
                        payments.signed(body, now.minus(Duration.ofHours(1))),
                        payments.signed(body.replace("19900", "1"), now).body(body),
                        client.shadow().payments().signed(body, now)))
                .allSatisfy(notice -> assertProblem(client.send(notice), 401, "UNAUTHENTICATED"));

        assertThat(client.send(payments.signed(body, now)).text("outcome")).isEqualTo("PAID");
    }

    private void assertOwedBackOnce(Payment unwanted) {
        Reply first = report(unwanted);
        Reply repeat = report(unwanted);

        assertThat(first.text("outcome")).isEqualTo("REFUND_DUE");
        assertThat(repeat.text("outcome")).isEqualTo("DUPLICATE");
        assertThat(repeat.text("originalOutcome")).isEqualTo("REFUND_DUE");
        assertThat(operator.refunds(sale.id())).singleElement().satisfies(refund -> {
            assertThat(refund.path("refundId").asString()).isEqualTo(first.text("refundId"));
            assertThat(refund.path("paymentId").asString()).isEqualTo(unwanted.paymentId());
            assertThat(refund.path("amount").asLong()).isEqualTo(unwanted.amount());
            assertThat(refund.path("currency").asString()).isEqualTo(unwanted.currency());
            assertThat(refund.path("status").asString()).isEqualTo("DUE");
        });
    }

    private String settle(String refundId, String type) {
        payments.report(Map.of("type", type, "orderId", orderId, "refundId", refundId))
                .expect(200);
        return operator.refunds(sale.id()).getFirst().path("status").asString();
    }

    private Reply report(Payment notice) {
        return payments.report(notice).expect(200);
    }
}
