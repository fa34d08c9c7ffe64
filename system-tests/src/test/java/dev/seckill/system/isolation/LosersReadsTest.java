package dev.seckill.system.isolation;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.onThreads;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.StatementLog;
import dev.seckill.system.support.Stopwatch;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What MySQL does for buyers with no order grows with time, and not with their number or their reads. */
class LosersReadsTest extends AbstractSingleInstanceTest {
    private static final int READS = 2_000;

    /** So few that sharing a query among the reads in flight would still leave one for every few reads. */
    private static final int CONNECTIONS = 4;

    /** For the index and for the reconciler, which also looks at the sale. */
    private static final int STATEMENTS_PER_SECOND_MAX = 30;

    private static final String LOSER = "loser-";

    @ParameterizedTest(name = "onePerBuyer {0}")
    @ValueSource(booleans = {true, false})
    void askingForAnOrderInASoldOutSaleCostsNoStatement(boolean onePerBuyer) throws SQLException {
        Sale sale = open(NewSale.withStock(1).with("onePerBuyer", onePerBuyer));
        answered(() -> newBuyer().send(sale.claimRequest().idempotencyKey("only")))
                .expect(202);
        sale.awaitBooks(0, 1, 0);

        assertAnsweredWithoutMysql(sale, losers(READS), loser -> assertHasNoOrder(loser, sale));
    }

    @Test
    void askingForAnOrderInAClosedSaleCostsNoStatement() throws SQLException {
        Sale sale = saleOf(3);
        sale.orders(newBuyers(3));
        operator.end(sale.id()).expect(200);
        eventually().until(() -> redis.keysOf(Lane.REAL, sale).isEmpty());

        assertAnsweredWithoutMysql(sale, losers(READS), loser -> assertHasNoOrder(loser, sale));
    }

    @Test
    void askingForOnesStandingAfterADrawCostsNoStatementWhileWaitingOrOnceItHasClosed() throws SQLException {
        Sale draw = open(NewSale.drawOf(1));
        List<Buyer> entrants = losers(READS / 8);
        onThreads(32, entrants, entrant -> draw.enter(entrant, 1).expect(202));
        operator.startNow(draw.id()).expect(200);
        String winner = eventually()
                .until(() -> operator.orders(draw.id()), orders -> !orders.isEmpty())
                .getFirst()
                .path("buyerId")
                .asString();
        List<Buyer> waiting = entrants.stream()
                .filter(entrant -> !entrant.id().equals(winner))
                .toList();
        List<Buyer> readers = nCopies(4, waiting).stream().flatMap(List::stream).toList();
        Buyer first = waiting.getFirst();
        promptly().until(() -> !first.standing(draw.id()).text("position").isEmpty());

        assertAnsweredWithoutMysql(draw, readers, entrant -> {
            Reply standing = answered(() -> entrant.standing(draw.id())).expect(200);
            assertThat(standing.text("status")).isEqualTo("WAITING");
            assertThat(standing.number("position")).isBetween(1L, (long) entrants.size());
            assertHasNoOrder(entrant, draw);
        });

        operator.end(draw.id()).expect(200);
        eventually().until(() -> redis.keysOf(Lane.REAL, draw).isEmpty());
        promptly().until(() -> first.standing(draw.id()).text("status").equals("LOST"));

        assertAnsweredWithoutMysql(draw, readers, entrant -> {
            assertThat(answered(() -> entrant.standing(draw.id())).text("status"))
                    .isEqualTo("LOST");
            Buyer stranger = client.buyer(LOSER + newBuyerId());
            assertProblem(answered(() -> stranger.standing(draw.id())), 404, "NOT_FOUND");
        });
    }

    private void assertAnsweredWithoutMysql(Sale sale, List<Buyer> readers, Consumer<Buyer> read) throws SQLException {
        var reading = new Stopwatch();

        StatementLog log = StatementLog.during(stack, () -> {
            // This read does reach MySQL, which shows that the log would have the others too.
            operator.orders(sale.id());
            onThreads(CONNECTIONS, readers, reader -> {
                read.accept(reader);
                return reader;
            });
        });

        double seconds = reading.seconds();
        List<String> statements = log.naming(sale.id(), LOSER);
        assertThat(statements.size())
                .as(
                        "statements in %.1f s, such as %s",
                        seconds, statements.reversed().stream().limit(10).toList())
                .isBetween(1, (int) (STATEMENTS_PER_SECOND_MAX * (seconds + 1)));
    }

    private static void assertHasNoOrder(Buyer buyer, Sale sale) {
        assertThat(answered(() -> buyer.orders(sale.id())).expect(200).json().required("items"))
                .isEmpty();
    }

    private List<Buyer> losers(int count) {
        return Stream.generate(() -> client.buyer(LOSER + newBuyerId()))
                .limit(count)
                .toList();
    }
}
