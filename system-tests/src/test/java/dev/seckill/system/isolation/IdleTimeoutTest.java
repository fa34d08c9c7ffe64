package dev.seckill.system.isolation;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.DatabaseLock;
import dev.seckill.system.support.RawConnection;
import dev.seckill.system.support.Requests;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Stopwatch;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class IdleTimeoutTest extends AbstractTwoInstanceTest {
    private static final String GATEWAY = "gateway-2";
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration EARLIEST = IDLE_TIMEOUT.minus(Stopwatch.TIMER_TOLERANCE);

    /** Sooner than the 10 s that a head would have with the default timeout. */
    private static final Duration LATEST = Duration.ofSeconds(9);

    private static final Request TIME = Request.get("/time");
    private static final Request REFUSED_CLAIM = Request.post("/sales/none/claims");

    @BeforeAll
    void restartTheSecondGateway() {
        stack.stop(GATEWAY);
        stack.start(GATEWAY, Map.of("seckill.idle-timeout", IDLE_TIMEOUT.toSeconds() + "s"));
        answered(() -> secondGateway().buyer(newBuyerId()).orders()).expect(200);
        eventually().until(() -> secondGateway().send(REFUSED_CLAIM).status() == 404);
    }

    @AfterAll
    void stopIt() {
        stack.stop(GATEWAY);
    }

    @Test
    void aConnectionIsClosedWhenItIsIdleWhateverItWasUsedFor() {
        List<List<Request>> uses = List.of(
                List.of(),
                List.of(TIME),
                List.of(REFUSED_CLAIM),
                List.of(Requests.by(newBuyer(), Request.get("/orders"))),
                List.of(TIME, REFUSED_CLAIM));

        assertThat(atOnce(uses, earlier -> timeUntilClosed(earlier, "", "")))
                .allSatisfy(time -> assertThat(time).isBetween(EARLIEST, LATEST));
    }

    @Test
    void aHeadThatKeepsComingHasNoLongerThanTheIdleTimeoutAlsoOnAConnectionInUse() {
        List<List<Request>> uses = List.of(List.of(), List.of(TIME), List.of(REFUSED_CLAIM));

        assertThat(atOnce(uses, earlier -> timeUntilClosed(earlier, SlowSender.UNFINISHED_HEAD, "a")))
                .allSatisfy(time -> assertThat(time).isBetween(EARLIEST, LATEST));
    }

    @Test
    void aConnectionWhoseClaimsKeepBeingRefusedIsNotIdle() {
        try (var connection = new RawConnection(stack, GATEWAY)) {
            var open = new Stopwatch();
            while (open.elapsed().compareTo(IDLE_TIMEOUT.multipliedBy(2)) < 0) {
                assertProblem(connection.exchange(REFUSED_CLAIM), 404, "SALE_NOT_FOUND");
                assertThat(connection.closesWithin(IDLE_TIMEOUT.dividedBy(8))).isFalse();
            }
        }
    }

    @Test
    void aConnectionInAWaitingReadIsNotIdle() throws SQLException {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();
        Duration wait = IDLE_TIMEOUT.multipliedBy(2);

        try (DatabaseLock lock = DatabaseLock.onSale(stack, sale)) {
            Request read =
                    Request.get("/orders/" + sale.claim(buyer).orderId()).header("Prefer", "wait=" + wait.toSeconds());
            try (var connection = new RawConnection(stack, GATEWAY)) {
                var waiting = new Stopwatch();

                assertThat(connection.exchange(Requests.by(buyer, read)).text("status"))
                        .isEqualTo("QUEUED");

                assertThat(waiting.elapsed()).isGreaterThan(wait.minus(Stopwatch.TIMER_TOLERANCE));
                connection.exchange(TIME).expect(200);
            }
            lock.release();
        }
    }

    private Duration timeUntilClosed(List<Request> earlier, String start, String repeated) {
        var open = new Stopwatch();
        try (var connection = new RawConnection(stack, GATEWAY)) {
            earlier.forEach(connection::exchange);
            SlowSender.timeUntilAResponse(connection, start, repeated);
            assertThat(connection.closesWithin(IDLE_TIMEOUT))
                    .as("closed after %s", earlier)
                    .isTrue();
            return open.elapsed();
        }
    }
}
