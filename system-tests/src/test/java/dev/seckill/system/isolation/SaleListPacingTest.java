package dev.seckill.system.isolation;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.onThreads;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.Metrics;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SaleListPacingTest extends AbstractTwoInstanceTest {
    private static final int PACED_FROM_BYTES = 128 * 1024;

    /** More than a page of the default length holds, since such a page is never paced. */
    private static final int WORDY_SALES = 101;

    /** Their pages together are several times the 64 MiB that may wait. */
    private static final int READERS = 600;

    private static final Request LARGE_PAGE = Request.get("/sales?limit=1000");
    private static final Request SMALL_PAGE = Request.get("/sales?limit=10");

    /** A few ended sales with the longest texts make as large a page as many ordinary ones. */
    @BeforeAll
    void endSalesUntilTheListIsLarge() {
        Supplier<NewSale> wordy = () -> NewSale.withStock(1)
                .buckets(1)
                .startsAt(Instant.parse("2001-01-01T00:00:00Z"))
                .with("title", "题".repeat(255))
                .with("subtitle", "副".repeat(255))
                .with("rules", "则".repeat(1024));
        onThreads(6, Stream.generate(wordy).limit(WORDY_SALES).toList(), terms -> {
            Sale sale = open(terms);
            return answered(() -> operator.end(sale.id())).expect(200);
        });
        assertThat(client.send(LARGE_PAGE).expect(200).body().getBytes(UTF_8)).hasSizeGreaterThan(2 * PACED_FROM_BYTES);
    }

    @Test
    void readersOfLargePagesArePacedWhileClaimsSmallPagesAnd304sAreAnswered() {
        var metrics = new Metrics(stack, client);
        double refusedBefore = metrics.refusedBy("sale-list", Lane.REAL);
        Sale sale = saleOf(10);

        try (var readers = new Pollers(stack, nCopies(READERS, LARGE_PAGE), Duration.ofMillis(100))) {
            assertProblem(readers.awaitStatus(429), 429, "RATE_LIMITED");

            for (Buyer buyer : newBuyers(10)) {
                buyer.claim(sale.id()).expect(202);
                assertProblem(buyer.claim("none"), 404, "SALE_NOT_FOUND");
                client.send(SMALL_PAGE).expect(200);
                client.send(LARGE_PAGE.header("If-None-Match", "*")).expect(304);
                secondGateway().send(LARGE_PAGE).expect(200);
            }
            assertThat(readers.awaitStatus(200).json().path("items")).hasSizeGreaterThan(WORDY_SALES);
            assertThat(readers.statuses()).containsOnly(200, 429);
        }

        assertThat(metrics.refusedBy("sale-list", Lane.REAL)).isGreaterThan(refusedBefore);
        eventually().until(() -> client.send(LARGE_PAGE).status() == 200);
    }
}
