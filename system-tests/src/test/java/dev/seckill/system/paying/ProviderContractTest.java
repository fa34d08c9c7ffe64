package dev.seckill.system.paying;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.launcher.standin.Fault;
import dev.seckill.launcher.standin.Trade;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.ProviderStandIns;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What every adapter must do, whatever its provider does. */
@ParameterizedClass
@ValueSource(strings = {"alipay", "stripe", "wechat"})
class ProviderContractTest extends AbstractProviderTest {

    @Parameter
    String provider;

    @Test
    void everyChannelThatIsListedGivesWhatItsKindSaysAndARepeatGivesTheSame() {
        Sale sale = saleOf(4);
        JsonNode listed = client.send(Request.get("/payments/providers"))
                .expect(200)
                .json()
                .path("items")
                .valueStream()
                .filter(item -> item.path("provider").asString().equals(provider))
                .findFirst()
                .orElseThrow();
        Map<String, String> fields = Map.of("REDIRECT", "redirectUrl", "QR_CODE", "qrCode", "APP", "appParameters");

        assertThat(listed.path("channels")).isNotEmpty().allSatisfy(channel -> {
            Buyer buyer = newBuyer();
            Request start = Request.post("/orders/" + sale.order(buyer) + "/payments")
                    .json(Map.of(
                            "provider",
                            provider,
                            "channel",
                            channel.path("channel").asString(),
                            "openId",
                            "o-1"));
            Reply first = eventually()
                    .until(() -> buyer.send(start), reply -> reply.status() != 503)
                    .expect(201);

            assertThat(fields.values().stream().filter(first.json()::has))
                    .containsExactly(fields.get(channel.path("kind").asString()));
            assertThat(buyer.send(start).expect(201).body()).isEqualTo(first.body());
        });
    }

    @Test
    void aPaymentAndItsRefundNeedNobodysHelpAndAgreeWithTheStatement() {
        Sale sale = open(NewSale.withStock(1).with("title", "手机 📱 \"Pro\", 5G & more ".repeat(6)));
        Checkout checkout = paid(sale, provider);
        assertThat(operator.order(checkout.orderId()).text("paymentMethod")).isEqualTo(provider);

        refund(checkout.orderId(), Map.of("amount", 900)).expect(200);
        refund(checkout.orderId(), Map.of()).expect(200);

        sale.awaitStatus(checkout.orderId(), "REFUNDED");
        assertThat(standIns.trade(checkout.attemptId()).refunds())
                .extracting(Trade.Refund::amount)
                .containsExactlyInAnyOrder(900L, PRICE - 900);
        assertThat(standIns.differencesFromStatement(provider, sale.id())).isEmpty();
    }

    @Test
    void aForgedNoticeIsRefusedAndAReplayedOneCountsOnce() {
        Sale sale = saleWith(Fault.NO_NOTICES);
        Checkout checkout = started(sale, provider);
        standIns.pay(checkout.attemptId()).expect(200);
        Request notice = standIns.notices(checkout.attemptId()).getFirst();
        Request unsigned =
                new Request("POST", notice.path(), List.of(), notice.body().replace("sign=", "sig="));

        assertThat(List.of(
                        unsigned,
                        notice.body(notice.body().replaceFirst("\\d{4}", "1999")),
                        notice.body(""),
                        notice.header("X-Pressure-Test", "true")))
                .allSatisfy(forged -> assertProblem(client.send(forged), 401, "UNAUTHENTICATED"));
        assertThat(sale.statusOf(checkout.orderId())).isEqualTo("PENDING_PAYMENT");
        assertThat(standIns.differencesFromStatement(provider, sale.id()))
                .extracting(row -> row.path("statementAmount").asLong())
                .containsExactly(PRICE);

        assertThat(atOnce(Collections.nCopies(4, notice), client::send)).allSatisfy(reply -> {
            assertThat(reply.status()).isBetween(200, 204);
            assertThat(reply.body()).isEqualTo(provider.equals("alipay") ? "success" : "");
        });
        assertThat(sale.statusOf(checkout.orderId())).isEqualTo("PAID");
        awaitMoney(sale, PRICE, 0, 0);
    }

    @Test
    void aRefundInTheDashboardVoidsAVoucherEvenIfItsNoticeOvertakesThePayments() {
        Sale sale = open(NewSale.ofVouchers(1));
        standIns.setFaults(provider, sale.id(), Fault.NO_NOTICES);
        Checkout checkout = started(sale, provider);
        standIns.pay(checkout.attemptId()).expect(200);
        standIns.refundInDashboard(checkout.attemptId(), 900);
        standIns.refundInDashboard(checkout.attemptId(), PRICE - 900);
        List<Request> notices = standIns.notices(checkout.attemptId());

        Stream.concat(notices.reversed().stream(), notices.stream())
                .forEach(notice -> assertThat(client.send(notice).status()).isBetween(200, 204));

        Reply order = checkout.buyer().order(checkout.orderId());
        assertThat(order.text("status")).isEqualTo("REFUNDED");
        assertProblem(
                operator.send(Request.post("/admin/redemptions").json(Map.of("code", order.text("redemptionCode")))),
                409,
                "WRONG_STATE");
        awaitMoney(sale, PRICE, PRICE, 0);
        assertThat(standIns.trade(checkout.attemptId()).refunds()).hasSize(2);
    }

    @Test
    void atExpiryALostPaymentIsFoundAndAnUnpaidOneIsClosed() {
        Sale sale = open(NewSale.withStock(2).expiringAfter(Duration.ofSeconds(4)));
        standIns.setFaults(provider, sale.id(), Fault.NO_NOTICES);
        Checkout paid = started(sale, provider);
        standIns.pay(paid.attemptId()).expect(200);
        Checkout unpaid = started(sale, provider);
        standIns.scan(unpaid.attemptId());

        sale.awaitStatus(paid.orderId(), "PAID");
        sale.awaitStatus(unpaid.orderId(), "EXPIRED");

        assertThat(standIns.trade(unpaid.attemptId()).status()).isEqualTo(Trade.Status.CLOSED);
        sale.awaitBooks(1, 0, 1);
    }

    @Test
    void aPaymentThatRacesTheCloseWinsAgainstExpiryAndIsRefundedAfterACancellation() {
        Sale sale = open(NewSale.withStock(2).expiringAfter(Duration.ofSeconds(4)));
        standIns.setFaults(provider, sale.id(), Fault.NO_NOTICES, Fault.PAID_AT_CLOSE);
        Checkout cancelled = started(sale, provider);
        cancelled.buyer().cancel(cancelled.orderId()).expect(200);
        Checkout expiring = started(sale, provider);

        sale.awaitStatus(expiring.orderId(), "PAID");

        awaitMoney(sale, 2 * PRICE, PRICE, 0);
        assertThat(standIns.trade(cancelled.attemptId()).refunded()).isEqualTo(PRICE);
    }

    @Test
    void aCallThatTimesOutAfterTheProviderHasActedIsNotCarriedOutTwice() {
        Sale sale = saleOf(2);
        Checkout refunded = paid(sale, provider);
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);
        standIns.setFaults(provider, sale.id(), Fault.NO_REPLY, Fault.NO_NOTICES);

        refund(refunded.orderId(), Map.of("amount", 900)).expect(200);
        assertProblem(buyer.send(ProviderStandIns.start(orderId, provider)), 503, "UNAVAILABLE");
        assertThat(standIns.trades(provider, sale.id()))
                .extracting(Trade::refunded)
                .containsExactly(900L, 0L);
        standIns.setFaults(provider, sale.id(), Fault.NO_NOTICES);

        String attemptId = start(buyer, orderId, provider).expect(201).text("attemptId");
        awaitMoney(sale, PRICE, 900, 0);
        assertThat(standIns.trades(provider, sale.id()))
                .extracting(Trade::id, Trade::refunded)
                .containsExactly(tuple(refunded.attemptId(), 900L), tuple(attemptId, 0L));
    }

    @Test
    void aRefundThatFailsAfterItWasAcceptedIsMadeAgainOnce() {
        Sale sale = saleWith(Fault.SLOW_REFUNDS);
        Checkout checkout = paid(sale, provider);
        refund(checkout.orderId(), Map.of()).expect(200);
        eventually().until(() -> operator.refunds(sale.id()).getFirst().hasNonNull("providerRefundId"));
        assertThat(sale.statusOf(checkout.orderId())).isEqualTo("REFUNDING");
        standIns.setFaults(provider, sale.id());

        standIns.settleLastRefund(checkout.attemptId(), Trade.RefundStatus.FAILED);

        sale.awaitStatus(checkout.orderId(), "REFUNDED");
        standIns.notices(checkout.attemptId()).reversed().forEach(client::send);
        awaitMoney(sale, PRICE, PRICE, 0);
        assertThat(standIns.trade(checkout.attemptId()).refunded()).isEqualTo(PRICE);
        assertThat(standIns.differencesFromStatement(provider, sale.id())).isEmpty();
    }

    @Test
    void aRefusedRefundShowsItsCauseAndGivesWayToOneInTheDashboard() {
        Sale sale = saleWith(Fault.NO_FUNDS);
        Checkout checkout = paid(sale, provider);
        refund(checkout.orderId(), Map.of()).expect(200);
        JsonNode failed = eventually()
                .until(
                        () -> operator.refunds(sale.id()).getFirst(),
                        refund -> refund.path("status").asString().equals("FAILED"));
        assertThat(failed.path("lastError").asString()).containsAnyOf("NOT_ENOUGH", "Insufficient");

        standIns.refundInDashboard(checkout.attemptId(), 900);
        awaitMoney(sale, PRICE, 900, PRICE - 900);
        standIns.setFaults(provider, sale.id());
        operator.send(Request.post("/admin/refunds/" + failed.path("refundId").asString() + "/retry"))
                .expect(200);

        sale.awaitStatus(checkout.orderId(), "REFUNDED");
        assertThat(standIns.trade(checkout.attemptId()).refunded()).isEqualTo(PRICE);
    }

    @ParameterizedTest
    @CsvSource({"JPY, 1990, 1990", "KWD, 19990, 19990", "ISK, 1990, 199000"})
    void aCurrencyWithOtherThanTwoDecimalsIsChargedExactlyOrRefused(String currency, long price, long atProvider) {
        Sale sale = open(NewSale.withStock(1).with("currency", currency).with("price", price));
        if (!provider.equals("stripe")) {
            Buyer buyer = newBuyer();
            assertNamesField(start(buyer, sale.order(buyer), provider), "provider");
            return;
        }
        Checkout checkout = paid(sale, provider);

        refund(checkout.orderId(), Map.of("amount", 990)).expect(200);

        awaitMoney(sale, price, 990, 0);
        assertThat(standIns.trade(checkout.attemptId()).terms().amount()).isEqualTo(atProvider);
        assertThat(standIns.differencesFromStatement(provider, sale.id())).isEmpty();
    }

    private Sale saleWith(Fault fault) {
        Sale sale = saleOf(1);
        standIns.setFaults(provider, sale.id(), fault);
        return sale;
    }
}
