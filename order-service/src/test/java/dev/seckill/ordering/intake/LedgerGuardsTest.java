package dev.seckill.ordering.intake;

import static dev.seckill.ordering.order.OrderStatus.CANCELLED;
import static dev.seckill.ordering.order.OrderStatus.PENDING_PAYMENT;
import static dev.seckill.ordering.order.OrderStatus.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the ledger keeps true when Redis has granted claims that it should not have. */
@Tag("integration")
class LedgerGuardsTest {
    @RegisterExtension
    static final OrderServiceExtension LEDGER = new OrderServiceExtension();

    @Test
    void whatDoesNotFitIsStoredRejectedAndASmallerClaimStillFits() {
        SaleFixture sale = LEDGER.saleOf(3);

        assertThat(sale.write(sale.claim("ann", 2), sale.claim("bob", 2), sale.claim("cy", 1)))
                .extracting(Order::status, Order::position, Order::cancelReason)
                .containsExactly(
                        tuple(PENDING_PAYMENT, 1L, null),
                        tuple(REJECTED, null, "SOLD_OUT"),
                        tuple(PENDING_PAYMENT, 2L, null));
        assertThat(sale.counters()).isEqualTo(new LedgerCounters(1, 3, 3, 5, 1, 0));
    }

    @Test
    void consumersWritingAtOnceNeverOversell() {
        SaleFixture sale = LEDGER.saleOf(5);

        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<Order>> orders = IntStream.range(0, 12)
                    .mapToObj(number -> CompletableFuture.supplyAsync(() -> sale.order("buyer" + number, 1), threads))
                    .toList();
            assertThat(orders.stream()
                            .map(CompletableFuture::join)
                            .map(Order::position)
                            .filter(Objects::nonNull))
                    .containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L);
        }
    }

    @Test
    void aReplayedClaimChangesNothingEvenAfterItsOrderWasFreed() {
        SaleFixture sale = LEDGER.saleOf(3);
        ClaimAccepted claim = sale.claim("ann", 1);
        sale.cancel(sale.write(claim, claim).getFirst());

        assertThat(sale.write(claim)).extracting(Order::status).containsExactly(CANCELLED);
        assertThat(sale.counters()).isEqualTo(new LedgerCounters(1, 3, 0, 1, 0, 0));
    }

    @Test
    void aBuyerGetsOneLiveOrderWithinABatchAndAcrossBatches() {
        SaleFixture sale = LEDGER.saleOf(9);

        assertThat(sale.write(sale.claim("ann", 1), sale.claim("ann", 1)))
                .extracting(Order::status)
                .containsExactly(PENDING_PAYMENT, REJECTED);
        assertThat(sale.order("ann", 1).cancelReason()).isEqualTo("ALREADY_PURCHASED");
        assertThat(sale.counters().allocated()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"true, PENDING_PAYMENT", "false, REJECTED"})
    void aFreedBuyerOrdersAgainOnlyWhereRebuyIsAllowed(boolean allowRebuy, OrderStatus secondOrder) {
        SaleFixture sale = LEDGER.saleOf(9);
        sale.put(2, 9, allowRebuy);
        sale.cancel(sale.order("ann", 1));

        assertThat(sale.order("ann", 1).status()).isEqualTo(secondOrder);
    }

    @Test
    void aRejectedClaimDoesNotUseUpTheBuyersOneChance() {
        SaleFixture sale = LEDGER.saleOf(1);
        sale.put(2, 1, false);

        assertThat(sale.order("ann", 2).status()).isEqualTo(REJECTED);
        assertThat(sale.order("ann", 1).status()).isEqualTo(PENDING_PAYMENT);
    }

    @Test
    void aClaimOfAnOlderEpochIsRejectedAndIsNoSignOfNewDrift() {
        SaleFixture sale = LEDGER.saleOf(9);
        ClaimAccepted beforeTheRebuild = sale.claim("ann", 1);
        sale.enterNewEpoch();

        assertThat(sale.write(beforeTheRebuild))
                .extracting(Order::status, Order::cancelReason)
                .containsExactly(tuple(REJECTED, "OUTDATED_CLAIM"));
        assertThat(sale.counters()).isEqualTo(new LedgerCounters(2, 9, 0, 0, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"allocated = 4", "allocated = -1", "stock = 1"})
    void theDatabaseItselfRefusesToOversell(String change) {
        SaleFixture sale = LEDGER.saleOf(3);
        sale.order("ann", 2);

        assertThatThrownBy(() -> sale.execute("UPDATE ledger_sales SET %s WHERE id = '%s'"
                        .formatted(change, sale.ref().id())))
                .hasMessageContaining("never_oversold");
    }

    @Test
    void theDatabaseItselfRefusesASecondLiveOrder() {
        SaleFixture sale = LEDGER.saleOf(3);
        sale.order("ann", 1);
        Order second = sale.order("ann", 1);

        assertThatThrownBy(() -> sale.execute("UPDATE orders_%d SET live = TRUE WHERE id = '%s'"
                        .formatted(sale.ref().shard().table(), second.id())))
                .hasMessageContaining("one_live_order");
    }

    @Test
    void buyerIdsAreComparedExactly() {
        SaleFixture sale = LEDGER.saleOf(99);

        for (String buyerId : List.of("ab", "Ab", "ab ", "áb", "9007199254740992", "9007199254740993", "😀", "😁")) {
            assertThat(sale.order(buyerId, 1))
                    .extracting(Order::buyerId, Order::status)
                    .containsExactly(buyerId, PENDING_PAYMENT);
        }
    }

    @Test
    void theLongestChineseAndEmojiTextAndTheLargestAmountComeBackExact() {
        SaleFixture sale = LEDGER.saleOf(100);
        String buyerId = "😀".repeat(ClaimAccepted.TEXT_MAX);
        String reference = "北京'📦".repeat(ClaimAccepted.TEXT_MAX / 4);

        assertThat(sale.write(sale.claim(buyerId, 100, ClaimAccepted.PRICE_MAX, reference)))
                .extracting(Order::buyerId, Order::reference, Order::amount)
                .containsExactly(tuple(buyerId, reference, 100 * ClaimAccepted.PRICE_MAX));
    }

    @Test
    void thePaymentWindowStartsWhenTheOrderIsWrittenToTheMillisecond() {
        SaleFixture sale = LEDGER.saleOf(1);
        ClaimAccepted claim = sale.claim("ann", 1);
        Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);

        Order order = sale.write(claim).getFirst();

        assertThat(order.createdAt()).isBetween(before, Instant.now().truncatedTo(ChronoUnit.MILLIS));
        assertThat(order.expiresAt()).isEqualTo(order.createdAt().plusSeconds(1800));
    }
}
