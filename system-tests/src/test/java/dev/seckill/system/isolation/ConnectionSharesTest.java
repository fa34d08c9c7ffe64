package dev.seckill.system.isolation;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.DatabaseLock;
import dev.seckill.system.support.Metrics;
import dev.seckill.system.support.Requests;
import dev.seckill.system.support.Sale;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A locked table makes one kind of work keep every connection that it can get, however fast the machine is. */
class ConnectionSharesTest extends AbstractSingleInstanceTest {
    private static final int CLIENTS = 600;
    private static final Duration PAUSE = Duration.ofMillis(500);

    enum Work {
        READS,
        BUYERS_CHANGES,
        PAYMENTS,
        OPERATORS
    }

    private Sale locked;
    private Sale spared;

    @BeforeAll
    void openTwoSalesInDifferentTablesOfOneDatabase() {
        locked = saleOf(100);
        String lockedOrder = locked.order(newBuyer());
        spared = eventually().until(() -> saleOf(100), sale -> {
            String orderId = sale.order(newBuyer());
            return Sale.databaseOf(orderId) == Sale.databaseOf(lockedOrder)
                    && Sale.tableOf(orderId) != Sale.tableOf(lockedOrder);
        });
    }

    @ParameterizedTest
    @EnumSource(Work.class)
    void workThatIsStuckLeavesRoomForEveryOtherKindInTheSameDatabase(Work stuck) throws SQLException {
        Buyer owner = newBuyer();
        String lockedOrder = locked.order(owner);
        List<Request> requests = newBuyers(CLIENTS).stream()
                .map(buyer -> requestFor(stuck, buyer, lockedOrder))
                .toList();
        List<Work> others =
                Stream.of(Work.values()).filter(work -> work != stuck).toList();

        try (DatabaseLock lock = DatabaseLock.onTableOf(stack, Lane.REAL, lockedOrder);
                var pollers = new Pollers(stack, requests, PAUSE)) {
            assertProblem(pollers.awaitStatus(503), 503, "UNAVAILABLE");

            others.forEach(this::assertSucceedsOnANewOrder);
            lock.release();
        }
        answered(() -> client.send(requestFor(stuck, owner, lockedOrder))).expect(200);
    }

    @Test
    void shadowReadsThatAreStuckAreRefusedAndLeaveRoomForAllRealWork() throws SQLException {
        var metrics = new Metrics(stack, client);
        double refusedBefore = metrics.refusedBy("pool", Lane.SHADOW);
        Sale shadow = Sale.open(client.shadow(), NewSale.withStock(1));
        String shadowOrder = shadow.order(shadow.newBuyer());
        List<Request> reads = Stream.generate(shadow::newBuyer)
                .limit(CLIENTS)
                .map(buyer -> Requests.in(Lane.SHADOW, Requests.by(buyer, Request.get("/orders"))))
                .toList();

        try (DatabaseLock lock = DatabaseLock.onTableOf(stack, Lane.SHADOW, shadowOrder);
                var pollers = new Pollers(stack, reads, PAUSE)) {
            assertProblem(pollers.awaitStatus(503), 503, "UNAVAILABLE");

            Stream.of(Work.values()).forEach(this::assertSucceedsOnANewOrder);
            newBuyer().orders().expect(200);
            promptly().until(() -> metrics.refusedBy("pool", Lane.SHADOW) > refusedBefore);
            lock.release();
        }
    }

    /** It looks for the order in MySQL itself, so that the intake is tested with the help of no other share. */
    private void assertSucceedsOnANewOrder(Work work) {
        Buyer buyer = newBuyer();
        String orderId = buyer.claim(spared.id()).expect(202).orderId();
        var databases = new Databases(stack, Lane.REAL);
        eventually()
                .until(() ->
                        databases.ledger(databases.sale(spared.id())).orders().containsKey(orderId));

        Reply reply = client.send(requestFor(work, buyer, orderId));

        assertThat(reply.status()).as("%s, which got %s", work, reply).isEqualTo(200);
    }

    private Request requestFor(Work work, Buyer buyer, String orderId) {
        return switch (work) {
            case READS -> Requests.by(buyer, Request.get("/orders/" + orderId));
            case BUYERS_CHANGES -> Requests.by(buyer, Request.post("/orders/" + orderId + "/cancel"));
            // One id for each order, so that many notices of it leave no refunds owed.
            case PAYMENTS ->
                Requests.noticeOf(
                        new Payment(orderId, "payment-" + orderId, NewSale.PRICE, NewSale.CURRENCY), payments);
            case OPERATORS -> Request.get("/admin/orders/" + orderId).bearer(operator.token());
        };
    }
}
