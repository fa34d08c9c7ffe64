package dev.seckill.ordering.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.ledger.DrawLedgerApi;
import dev.seckill.common.ledger.DrawLedgerApi.Reordering;
import dev.seckill.common.ledger.WaitingEntry;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.message.EntryAccepted;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.core.JdbcTemplate;

/** Kafka delivers at least once, and a relay that wakes from a freeze sends old messages after new ones. */
@Tag("integration")
class LineTest {
    @RegisterExtension
    static final OrderServiceExtension LEDGER = new OrderServiceExtension();

    private SaleFixture sale;
    private long clock;

    @BeforeEach
    void openAWaitlist() {
        sale = LEDGER.saleOf(5);
        sale.execute("UPDATE ledger_sales SET waitlist = TRUE WHERE id = '"
                + sale.ref().id() + "'");
    }

    @Test
    void aReplayNeitherBringsBackOneWhoLeftNorSendsAwayOneWhoReturned() {
        EntryAccepted joins = message("ann", EntryAccepted.Step.JOINED);
        EntryAccepted leaves = message("ann", EntryAccepted.Step.LEFT);
        write(joins, message("bob", EntryAccepted.Step.JOINED), leaves, joins);
        assertThat(waiting()).extracting(WaitingEntry::buyerId).containsExactly("bob");

        write(message("ann", EntryAccepted.Step.JOINED));
        write(joins, leaves);

        assertThat(waiting()).extracting(WaitingEntry::buyerId).containsExactly("bob", "ann");
    }

    @Test
    void entriesThatTravelTogetherStandInTheOrderThatRedisTookThem() {
        EntryAccepted earlier = message("ann", EntryAccepted.Step.JOINED);

        write(message("bob", EntryAccepted.Step.JOINED), earlier);

        assertThat(waiting()).extracting(WaitingEntry::buyerId).containsExactly("ann", "bob");
    }

    @Test
    void aBuyerWhoseWinningClaimIsRejectedKeepsTheirPlaceAndCanWinAgain() {
        write(message("ann", EntryAccepted.Step.JOINED), message("bob", EntryAccepted.Step.JOINED));
        ClaimAccepted outdated = claimForTheHead();
        sale.enterNewEpoch();

        assertThat(sale.write(outdated).getFirst().status()).isEqualTo(OrderStatus.REJECTED);
        assertThat(sale.write(claimForTheHead()))
                .extracting(Order::buyerId, Order::status)
                .containsExactly(tuple("ann", OrderStatus.PENDING_PAYMENT));

        assertThat(waiting()).extracting(WaitingEntry::buyerId).containsExactly("bob");
    }

    @Test
    void theHeadIsFoundWithoutSortingTheLine() {
        write(IntStream.range(0, 2_000)
                .mapToObj(number -> message("buyer-" + number, EntryAccepted.Step.JOINED))
                .toArray(EntryAccepted[]::new));

        // A transaction keeps the three statements on one connection.
        long sorted = LEDGER.part(OrderDatabases.class).write(Workload.OPERATORS, DatabaseId.of(sale.ref()), () -> {
            long before = rowsSorted();
            assertThat(LEDGER.part(EntryMapper.class).waiting(sale.ref().id(), "", 1, 10))
                    .hasSize(10);
            return rowsSorted() - before;
        });

        assertThat(sorted).isZero();
    }

    @Test
    void aDrawIsReorderedInStepsThatMayRepeatAndADelayedEntryStaysBehindIt() {
        sale.execute("UPDATE ledger_sales SET seed = REPEAT('ab', 32), draws_at = NOW(), version = 7 WHERE id = '"
                + sale.ref().id() + "'");
        List<String> buyers = IntStream.range(0, 1_500)
                .mapToObj(number -> (number % 2 == 0 ? "买家" : "Buyer ") + number)
                .toList();
        write(buyers.stream()
                .map(id -> message(id, EntryAccepted.Step.ENTERED_DRAW))
                .toArray(EntryAccepted[]::new));
        DrawLedgerApi draws = LEDGER.part(DrawLedgerApi.class);
        String key = "cd".repeat(32);

        draws.closeEntries(sale.ref(), 7);
        write(message("delayed", EntryAccepted.Step.ENTERED_DRAW));
        String first = draws.reorder(new Reordering(sale.ref(), 7, key, "")).lastBuyerId();
        assertThat(draws.reorder(new Reordering(sale.ref(), 7, key, "")).lastBuyerId())
                .isEqualTo(first);
        String second = draws.reorder(new Reordering(sale.ref(), 7, key, first)).lastBuyerId();

        assertThat(draws.reorder(new Reordering(sale.ref(), 7, key, second)).lastBuyerId())
                .isNull();
        assertThat(draws.reorder(new Reordering(sale.ref(), 6, "ef".repeat(32), ""))
                        .lastBuyerId())
                .isNull();
        HashFunction lots = Hashing.hmacSha256(HexFormat.of().parseHex(key));
        assertThat(sale.api().waiting(sale.ref(), "", 1, 2_000))
                .extracting(WaitingEntry::buyerId)
                .containsExactlyElementsOf(Stream.concat(
                                buyers.stream()
                                        .sorted(Comparator.comparing(
                                                id -> lots.hashString(id, UTF_8).toString())),
                                Stream.of("delayed"))
                        .toList());
    }

    private static long rowsSorted() {
        return LEDGER.part(JdbcTemplate.class)
                .queryForObject("SHOW SESSION STATUS LIKE 'Sort_rows'", (status, row) -> status.getLong(2));
    }

    private ClaimAccepted claimForTheHead() {
        WaitingEntry head = waiting().getFirst();
        return new ClaimAccepted(
                ClaimAccepted.VERSION,
                head.orderId(),
                sale.ref().id(),
                head.buyerId(),
                1,
                SaleFixture.PRICE,
                null,
                sale.counters().epoch(),
                null,
                null,
                null);
    }

    private EntryAccepted message(String buyerId, EntryAccepted.Step step) {
        return new EntryAccepted(
                ClaimAccepted.VERSION,
                sale.ref().id(),
                buyerId,
                OrderId.next(sale.ref(), Instant.now()).value(),
                step,
                ++clock,
                1,
                null,
                null);
    }

    private void write(EntryAccepted... messages) {
        assertThat(LEDGER.part(IntakeService.class).write(DatabaseId.of(sale.ref()), List.of(messages)))
                .isEmpty();
    }

    private List<WaitingEntry> waiting() {
        return sale.api().waiting(sale.ref(), "", 1, 10);
    }
}
