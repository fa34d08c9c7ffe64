package dev.seckill.system.buying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.onThreads;
import static dev.seckill.system.support.Traffic.withinTheBuyersLimit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.DatabaseLock;
import dev.seckill.system.support.Sale;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/**
 * A buyer who got a 202 is never told that they have no order. Each of them has asked just before claiming, so whatever
 * remembers a "no" has had the chance to. A 503 is allowed, and the first other answer counts.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FindingAnOrderTest extends AbstractTwoInstanceTest {
    enum Loss {
        THE_BUYERS_HOLD,
        ALL_HOLDS,
        ALL_KEYS_OF_THE_SALE
    }

    @Test
    void anOrderIsFoundFromThe202UntilItIsWrittenThroughEitherGateway() {
        Sale sale = saleOf(60);

        onThreads(6, newBuyers(60), buyer -> {
            String orderId = claim(sale, buyer);
            return eventually().until(() -> assertFound(sale, buyer, orderId), "PENDING_PAYMENT"::equals);
        });
    }

    @Test
    void anOrderIsFoundWhileItIsQueued() throws SQLException {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();

        try (DatabaseLock lock = DatabaseLock.onSale(stack, sale)) {
            String orderId = claim(sale, buyer);

            assertThat(assertFound(sale, buyer, orderId)).isEqualTo("QUEUED");
            lock.release();
            eventually().until(() -> assertFound(sale, buyer, orderId), "PENDING_PAYMENT"::equals);
        }
    }

    @Test
    void oldAndNewOrdersAreFoundAllThroughRebuilds() {
        Sale sale = saleOf(10_000);
        Buyer early = newBuyer();
        String earlyOrder = claim(sale, early);

        var rebuilds = CompletableFuture.runAsync(
                () -> IntStream.range(0, 3)
                        .forEach(round ->
                                answered(() -> operator.rebuild(sale.id())).expect(200)),
                Thread::startVirtualThread);
        eventually().pollInterval(Duration.ofMillis(5)).until(() -> {
            boolean over = rebuilds.isDone();
            assertFound(sale, early, earlyOrder);
            Buyer buyer = newBuyer();
            Reply claim = buyer.claim(sale.id());
            if (claim.status() == 202) {
                assertFound(sale, buyer, claim.orderId());
            }
            return over;
        });
        rebuilds.join();
    }

    @ParameterizedTest
    @EnumSource(Loss.class)
    void anOrderThatWasJustWrittenIsFoundAfterRedisLoses(Loss loss) {
        Sale sale = open(NewSale.withStock(5).buckets(1));
        Buyer buyer = newBuyer();
        String holds = redis.bucket(sale, 0) + ":holds";
        String orderId = writtenOrder(sale, buyer);

        long deleted = switch (loss) {
            case THE_BUYERS_HOLD -> redis.commands().hdel(holds, buyer.id());
            case ALL_HOLDS -> redis.commands().del(holds);
            case ALL_KEYS_OF_THE_SALE ->
                redis.commands().del(redis.keysOf(Lane.REAL, sale).toArray(String[]::new));
        };

        assertThat(deleted).isPositive();
        if (loss == Loss.THE_BUYERS_HOLD) {
            // Nothing in Redis shows this loss, so the order is found once the services' copy of the ledger has it.
            Await.elapse(Duration.ofMillis(500));
        }
        assertFound(sale, buyer, orderId);
        answered(() -> operator.reconcile(sale.id())).expect(200);
        assertFound(sale, buyer, orderId);
    }

    @Test
    void aLastMomentsOrderIsFoundWhileTheSaleClosesAndAfterwards() {
        Sale sale = saleOf(5);
        Buyer buyer = newBuyer();
        String orderId = claim(sale, buyer);

        operator.end(sale.id()).expect(200);

        eventually().until(() -> {
            boolean closed = redis.keysOf(Lane.REAL, sale).isEmpty();
            assertFound(sale, buyer, orderId);
            return closed;
        });
    }

    @Test
    void aCancelledOrderIsFoundAfterARebuildAndAfterTheClose() {
        Sale sale = saleOf(5);
        Buyer buyer = newBuyer();
        String orderId = writtenOrder(sale, buyer);
        buyer.cancel(orderId).expect(200);
        sale.awaitBooks(5, 0, 0);

        assertThat(assertFound(sale, buyer, orderId)).isEqualTo("CANCELLED");
        answered(() -> operator.rebuild(sale.id())).expect(200);
        assertThat(assertFound(sale, buyer, orderId)).isEqualTo("CANCELLED");
        operator.end(sale.id()).expect(200);
        eventually().until(() -> redis.keysOf(Lane.REAL, sale).isEmpty());
        assertThat(assertFound(sale, buyer, orderId)).isEqualTo("CANCELLED");
    }

    @Test
    void eachOrderInAKeyedSaleIsFoundQueuedWrittenAndAfterARebuild() throws SQLException {
        Sale sale = open(NewSale.withStock(5).with("onePerBuyer", false));
        Buyer buyer = newBuyer();
        List<String> orderIds;
        assertHasNoOrder(sale, buyer);

        try (DatabaseLock lock = DatabaseLock.onSale(stack, sale)) {
            orderIds = Stream.of("a", "b")
                    .map(key -> answered(() -> buyer.fromNewAddress()
                                    .send(sale.claimRequest().idempotencyKey(key)))
                            .orderId())
                    .toList();
            assertThat(orderIds)
                    .map(orderId -> assertFound(sale, buyer, orderId))
                    .containsOnly("QUEUED");
            lock.release();
        }

        sale.awaitBooks(3, 2, 0);
        assertThat(orderIds).map(orderId -> assertFound(sale, buyer, orderId)).containsOnly("PENDING_PAYMENT");
        answered(() -> operator.rebuild(sale.id())).expect(200);
        assertThat(orderIds).map(orderId -> assertFound(sale, buyer, orderId)).containsOnly("PENDING_PAYMENT");
    }

    @Test
    void aRejectedOrderIsFoundThoughNoRebuildBringsItsHoldBack() throws SQLException {
        Sale sale = saleOf(5);
        Buyer buyer = newBuyer();
        String orderId;
        try (DatabaseLock lock = DatabaseLock.onSale(stack, sale)) {
            orderId = claim(sale, buyer);
            // The ledger rejects a claim of an earlier epoch, as it would after Redis was restored from a backup.
            lock.execute("UPDATE ledger_sales SET epoch = epoch + 1, issued_epoch = issued_epoch + 1 WHERE id = '%s'"
                    .formatted(sale.id()));
            lock.release();
        }

        eventually().until(() -> assertFound(sale, buyer, orderId), "REJECTED"::equals);
        answered(() -> operator.rebuild(sale.id())).expect(200);
        assertThat(assertFound(sale, buyer, orderId)).isEqualTo("REJECTED");
        operator.end(sale.id()).expect(200);
        eventually().until(() -> redis.keysOf(Lane.REAL, sale).isEmpty());
        assertThat(assertFound(sale, buyer, orderId)).isEqualTo("REJECTED");
    }

    @Test
    void anEntrantIsInTheLineFromThe202OnAndAWinnerStaysOneAfterTheClose() {
        Sale draw = open(NewSale.drawOf(1));
        Buyer buyer = newBuyer();
        Buyer elsewhere = secondGateway().buyer(buyer.id());
        Supplier<String> status =
                () -> answered(() -> elsewhere.standing(draw.id())).text("status");
        assertProblem(answered(() -> elsewhere.standing(draw.id())), 404, "NOT_FOUND");

        draw.enter(buyer, 1).expect(202);

        assertThat(status.get()).isEqualTo("WAITING");
        operator.startNow(draw.id()).expect(200);
        String orderId = draw.awaitWin(buyer);
        assertFound(draw, buyer, orderId);
        operator.end(draw.id()).expect(200);
        eventually().until(() -> {
            boolean closed = redis.keysOf(Lane.REAL, draw).isEmpty();
            assertThat(status.get()).isEqualTo("WON");
            return closed;
        });
        assertFound(draw, buyer, orderId);
    }

    /** It comes last, because every open sale of the stack is rebuilt after it. */
    @Test
    @Order(Integer.MAX_VALUE)
    void anOrderThatWasJustWrittenIsFoundFromAFlushOfRedisUntilSellingResumes() {
        Sale sale = saleOf(1_000);
        Buyer buyer = newBuyer();
        String orderId = writtenOrder(sale, buyer);

        redis.commands().flushall();

        eventually().until(() -> {
            assertFound(sale, buyer, orderId);
            return newBuyer().claim(sale.id()).status() == 202;
        });
        assertFound(sale, buyer, orderId);
        eventually().until(() -> operator.health().text("status").equals("UP"));
    }

    /** Returns once both gateways have heard of the sale. */
    @Override
    protected Sale open(NewSale terms) {
        Sale sale = super.open(terms);
        sale.through(secondGateway());
        return sale;
    }

    private String claim(Sale sale, Buyer buyer) {
        assertHasNoOrder(sale, buyer);
        String orderId = sale.claim(buyer).orderId();
        assertThat(orderId).isNotEmpty();
        return orderId;
    }

    /** It asks as an operator, so that no read of the buyer's has shown the order to the services' memory. */
    private String writtenOrder(Sale sale, Buyer buyer) {
        String orderId = claim(sale, buyer);
        eventually()
                .pollInterval(Duration.ofMillis(5))
                .until(() -> operator.order(orderId).status() == 200);
        return orderId;
    }

    private void assertHasNoOrder(Sale sale, Buyer buyer) {
        assertThat(listsOf(sale, buyer)).allSatisfy(items -> assertThat(items).isEmpty());
    }

    /** Returns the status that the last read showed. */
    private String assertFound(Sale sale, Buyer buyer, String orderId) {
        String status = "";
        for (JsonNode items : listsOf(sale, buyer)) {
            status = items.valueStream()
                    .filter(order -> order.path("orderId").asString().equals(orderId))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(orderId + " is not in " + items))
                    .path("status")
                    .asString();
        }
        return status;
    }

    /** Twice through each gateway, since each takes turns between the two order services. */
    private List<JsonNode> listsOf(Sale sale, Buyer buyer) {
        return Stream.of(secondGateway(), secondGateway(), client, client)
                .map(gateway -> gateway.buyer(buyer.id()))
                .map(reader -> answered(() -> withinTheBuyersLimit(() -> reader.orders(sale.id()))))
                .map(reply -> {
                    assertThat(reply.status()).as("the status of %s", reply).isEqualTo(200);
                    return reply.json().required("items");
                })
                .toList();
    }
}
