package dev.seckill.system.buying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Books;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClosedSaleTest extends AbstractSingleInstanceTest {
    private static final Books ENDED_UNSOLD = new Books(5, 0, 0, 0, 0, 5, true);

    @Test
    void nothingIsGrantedBeforeTheStart() {
        Sale sale = open(startingIn(Duration.ofMinutes(30)));

        sale.awaitState("SCHEDULED");
        assertProblem(sale.claim(newBuyer()), 409, "NOT_STARTED");
        sale.awaitBooks(5, 0, 0);
    }

    @Test
    void aScheduledSaleOpensByTheClock() {
        Sale sale = open(startingIn(Duration.ofSeconds(2)));
        Instant start = Instant.parse(client.sale(sale.id()).text("startsAt"));

        eventually().until(() -> !sale.claim(newBuyer()).orderId().isEmpty());

        assertThat(Instant.now()).isAfterOrEqualTo(start);
    }

    @Test
    void nothingIsGrantedFromAPauseUntilTheResume() {
        Sale sale = saleOf(5);

        operator.pause(sale.id()).expect(200);
        assertProblem(sale.claim(newBuyer()), 409, "PAUSED");
        sale.awaitState("PAUSED");
        assertProblem(sale.claim(newBuyer()), 409, "PAUSED");

        operator.resume(sale.id()).expect(200);
        sale.awaitState("OPEN");
        assertThat(sale.buyTheRest()).isEqualTo(5);
    }

    @Test
    void anEndedSaleGrantsNothingAndCannotBeResumed() {
        Sale sale = saleOf(5);

        operator.end(sale.id()).expect(200);

        assertProblem(sale.claim(newBuyer()), 409, "ENDED");
        assertThat(operator.resume(sale.id()).status()).isEqualTo(409);
        operator.end(sale.id()).expect(200);
        sale.awaitBooks(ENDED_UNSOLD);
    }

    @Test
    void aStaleGatewayCannotSellBeforeTheStart() {
        Sale sale = open(startingIn(Duration.ofMinutes(30)));
        redis.pinSnapshotOpen(sale);

        assertRefusedBehindTheGateway(sale, "NOT_STARTED");
        sale.awaitBooks(5, 0, 0);
    }

    @Test
    void aStaleGatewayCannotSellWhilePaused() {
        Sale sale = saleOf(5);
        redis.pinSnapshotOpen(sale);

        operator.pause(sale.id()).expect(200);

        assertRefusedBehindTheGateway(sale, "PAUSED");
        sale.awaitBooks(5, 0, 0);
    }

    @Test
    void aStaleGatewayCannotSellAfterTheEndCall() {
        Sale sale = saleOf(5);
        redis.pinSnapshotOpen(sale);

        redis.withoutReconciling(sale, () -> {
            operator.end(sale.id()).expect(200);
            assertRefusedBehindTheGateway(sale, "ENDED");
        });

        sale.awaitBooks(ENDED_UNSOLD);
    }

    @Test
    void aStaleGatewayCannotSellAfterTheEndTime() {
        Sale sale = saleOf(5);
        redis.pinSnapshotOpen(sale);
        Instant end = Instant.now().plusSeconds(5);
        sale.edit(Map.of("endsAt", end.toString())).expect(200);

        redis.withoutReconciling(sale, () -> {
            eventually().until(() -> Instant.now().isAfter(end));
            assertRefusedBehindTheGateway(sale, "ENDED");
        });

        sale.awaitBooks(ENDED_UNSOLD);
    }

    @Test
    void anEndedSalesKeysAreDeletedWhileItsOrdersCanStillBePaidOrFreed() {
        Sale sale = saleOf(5);
        Buyer quitter = newBuyer();
        String paid = sale.order(newBuyer());
        String cancelled = sale.order(quitter);
        assertThat(redis.keysOf(Lane.REAL, sale)).isNotEmpty();

        operator.end(sale.id()).expect(200);

        eventually().until(() -> redis.keysOf(Lane.REAL, sale).isEmpty());
        assertThat(payments.report(Payment.of(paid, NewSale.PRICE)).text("outcome"))
                .isEqualTo("PAID");
        quitter.cancel(cancelled).expect(200);
        sale.awaitBooks(new Books(5, 0, 0, 0, 1, 4, true));
        operator.reconcile(sale.id()).expect(200);
        assertProblem(sale.claim(newBuyer()), 409, "ENDED");
        assertThat(redis.keysOf(Lane.REAL, sale)).isEmpty();
    }

    private void assertRefusedBehindTheGateway(Sale sale, String code) {
        assertProblem(sale.claim(newBuyer()), 409, code);
        assertThat(client.sale(sale.id()).text("state"))
                .as("what the gateway believes")
                .isEqualTo("OPEN");
        assertThat(sale.orderIds()).isEmpty();
    }

    private static NewSale startingIn(Duration time) {
        return NewSale.withStock(5).startsAt(Instant.now().plus(time));
    }
}
