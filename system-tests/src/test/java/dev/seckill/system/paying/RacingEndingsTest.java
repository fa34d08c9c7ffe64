package dev.seckill.system.paying;

import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RacingEndingsTest extends AbstractSingleInstanceTest {
    private static final int ORDERS = 40;

    /** Expiry is swept four times a second, so moments this far apart fall before, into and after a sweep. */
    private static final Duration STAGGER = Duration.ofMillis(20);

    private record Race(String orderId, Reply cancellation, String paymentOutcome) {}

    @Test
    void cancelExpiryAndPaymentRacingFreeAUnitAtMostOnceAndRecordTheMoneyOnce() {
        Sale sale = open(NewSale.withStock(ORDERS).expiringAfter(Duration.ofSeconds(3)));

        List<Race> races = atOnce(
                IntStream.range(0, ORDERS).boxed().toList(),
                number -> race(sale, STAGGER.multipliedBy(number - ORDERS / 2)));

        List<String> owedBack = new ArrayList<>();
        for (Race race : races) {
            assertThat(tuple(sale.statusOf(race.orderId()), race.cancellation().status(), race.paymentOutcome()))
                    .isIn(
                            tuple("PAID", 409, "PAID"),
                            tuple("CANCELLED", 200, "REFUND_DUE"),
                            tuple("EXPIRED", 409, "REFUND_DUE"));
            if (race.paymentOutcome().equals("REFUND_DUE")) {
                owedBack.add(race.orderId());
            }
        }
        assertThat(operator.refunds(sale.id()))
                .extracting(refund -> refund.path("orderId").asString())
                .containsExactlyInAnyOrderElementsOf(owedBack);
        sale.awaitBooks(owedBack.size(), 0, ORDERS - owedBack.size());
        assertThat(redis.number(redis.bucket(sale, 0), "epoch"))
                .as("no rebuild had to mend the count")
                .isEqualTo(1);
    }

    @Test
    void cancellationsThatComeAtOnceStraightAfterTheClaimFreeTheUnitOnce() {
        Sale sale = saleOf(2);
        Buyer buyer = newBuyer();
        String orderId = sale.claim(buyer).orderId();

        List<Reply> replies = atOnce(Collections.nCopies(10, orderId), id -> answered(() -> buyer.cancel(id)));

        assertThat(replies).extracting(reply -> reply.text("status")).containsOnly("CANCELLED");
        sale.awaitBooks(2, 0, 0);
        sale.awaitRemaining(2);
        assertThat(sale.buyTheRest()).isEqualTo(2);
    }

    @Test
    void aFreeOrderIsPaidAtOnce() {
        Sale sale = open(NewSale.withStock(1).with("price", 0));

        assertThat(sale.statusOf(sale.order(newBuyer()))).isEqualTo("PAID");
        sale.awaitBooks(0, 0, 1);
    }

    private Race race(Sale sale, Duration afterTheWindow) {
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);
        Payment payment = Payment.of(orderId, NewSale.PRICE);
        Instant moment = Instant.parse(answered(() -> buyer.order(orderId)).text("expiresAt"))
                .plus(afterTheWindow);
        Await.elapse(Duration.between(Instant.now(), moment));

        List<Supplier<Reply>> rivals = List.of(() -> buyer.cancel(orderId), () -> payments.report(payment));
        List<Reply> replies = atOnce(rivals, Traffic::answered);
        return new Race(orderId, replies.getFirst(), payments.report(payment).text("originalOutcome"));
    }
}
