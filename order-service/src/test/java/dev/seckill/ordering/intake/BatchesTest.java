package dev.seckill.ordering.intake;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.Payment;
import dev.seckill.ordering.payment.PaymentOutcome;
import dev.seckill.ordering.payment.PaymentService;
import dev.seckill.ordering.payment.Receipt;
import dev.seckill.ordering.query.index.BuyerIndex;
import dev.seckill.ordering.query.index.SaleIndexCache;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.sale.SaleRowCache;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.core.JdbcTemplate;

/** What one transaction does with several sales' claims, or several payments. */
@Tag("integration")
class BatchesTest {
    @RegisterExtension
    static final OrderServiceExtension LEDGER = new OrderServiceExtension();

    @Test
    void eachSaleInABatchIsJudgedByItsOwnStockAndAnUnknownOneCostsTheOthersNothing() {
        SaleFixture small = LEDGER.saleOf(1);
        SaleFixture large = LEDGER.saleOf(5);
        var unknown = new SaleRef(Lane.REAL, SaleIds.next(), small.ref().shard(), 8);
        var stray = new ClaimAccepted(
                1, OrderId.next(unknown, Instant.now()).value(), unknown.id(), "ann", 1, 1, null, 1, null, null, null);
        ClaimAccepted[] ofSmall = {small.claim("ann", 1), small.claim("bob", 1)};
        ClaimAccepted[] ofLarge = {large.claim("ann", 2), large.claim("bob", 1)};

        assertThat(LEDGER.part(IntakeService.class)
                        .write(DatabaseId.of(unknown), List.of(ofSmall[0], ofLarge[0], stray, ofSmall[1], ofLarge[1])))
                .containsExactly(unknown.id());

        assertThat(List.of(small.counters().allocated(), large.counters().allocated()))
                .containsExactly(1, 3);
        assertThat(small.write(ofSmall))
                .extracting(Order::status)
                .containsExactly(OrderStatus.PENDING_PAYMENT, OrderStatus.REJECTED);
        assertThat(large.write(ofLarge)).extracting(Order::position).containsExactly(1L, 2L);
    }

    @Test
    void aBatchOfManySalesLooksUpEachBuyerOnlyInTheSaleThatTheyClaimIn() {
        List<SaleFixture> sales =
                Stream.generate(() -> LEDGER.saleOf(5)).limit(20).toList();
        Map<String, List<ClaimAccepted>> claims = IntStream.range(0, 100)
                .mapToObj(buyer -> sales.get(buyer % sales.size()).claim("buyer-" + buyer, 1))
                .collect(groupingBy(ClaimAccepted::saleId));
        DatabaseId database = DatabaseId.of(sales.getFirst().ref());
        LongSupplier indexLookups = () -> LEDGER.part(JdbcTemplate.class)
                .queryForObject("SHOW SESSION STATUS LIKE 'Handler_read_key'", (row, number) -> row.getLong("Value"));

        long lookups = LEDGER.part(OrderDatabases.class).write(Workload.INTAKE, database, () -> {
            List<SaleRow> rows = LEDGER.part(SaleMapper.class).lockAll(claims.keySet());
            long before = indexLookups.getAsLong();
            LEDGER.part(OrderWriter.class).write(Maps.toMap(rows, row -> claims.get(row.id())), Instant.now());
            return indexLookups.getAsLong() - before;
        });

        assertThat(lookups)
                .as("one for each claim, and one for each sale's counters")
                .isEqualTo(100 + 20);
        assertThat(sales).allMatch(sale -> sale.counters().allocated() == 5);
    }

    @Test
    void paymentsInOneBatchEndAsTheyWouldOneAfterAnother() {
        SaleFixture sale = LEDGER.saleOf(3);
        OrderId first = new OrderId(sale.order("ann", 1).id());
        OrderId second = new OrderId(sale.order("bob", 1).id());
        OrderId nobodys = OrderId.next(sale.ref(), Instant.now());

        List<Receipt> receipts = record(
                payment(first, "a", SaleFixture.PRICE),
                payment(first, "a", SaleFixture.PRICE),
                payment(first, "b", SaleFixture.PRICE),
                payment(first, "b", SaleFixture.PRICE),
                payment(second, "c", 1),
                payment(second, "d", SaleFixture.PRICE),
                payment(nobodys, "e", 7));

        assertThat(receipts)
                .extracting(Receipt::outcome, Receipt::originalOutcome)
                .containsExactly(
                        tuple(PaymentOutcome.PAID, null),
                        tuple(PaymentOutcome.DUPLICATE, PaymentOutcome.PAID),
                        tuple(PaymentOutcome.REFUND_DUE, null),
                        tuple(PaymentOutcome.DUPLICATE, PaymentOutcome.REFUND_DUE),
                        tuple(PaymentOutcome.REFUND_DUE, null),
                        tuple(PaymentOutcome.PAID, null),
                        tuple(PaymentOutcome.UNMATCHED, null));
        assertThat(receipts.get(3).refundId())
                .isNotNull()
                .isEqualTo(receipts.get(2).refundId());
        assertThat(sale.api().totals(sale.ref()).sold()).isEqualTo(2);
        assertThat(sale.api().money(sale.ref()))
                .extracting(
                        money -> money.received().longValue(),
                        money -> money.owed().longValue())
                .containsExactly(tuple(3 * SaleFixture.PRICE + 8, SaleFixture.PRICE + 1));
    }

    @Test
    void aPaymentThatMysqlRefusesFailsAlone() {
        SaleFixture sale = LEDGER.saleOf(2);
        Payment good = payment(new OrderId(sale.order("ann", 1).id()), "a", SaleFixture.PRICE);
        Payment tooLong = payment(new OrderId(sale.order("bob", 1).id()), "b".repeat(600), SaleFixture.PRICE);

        Function<Payment, Receipt> receipts =
                LEDGER.part(PaymentService.class).record(Lane.REAL, List.of(tooLong, good));

        assertThatThrownBy(() -> receipts.apply(tooLong)).isInstanceOf(IllegalStateException.class);
        assertThat(receipts.apply(good).outcome()).isEqualTo(PaymentOutcome.PAID);
        assertThat(sale.api().totals(sale.ref()).sold()).isEqualTo(1);
    }

    @Test
    void theIndexOfBuyersIsOfferedOnlyOnceItHasEveryPageAndFollowsNewOrders() {
        SaleFixture sale = LEDGER.saleOf(10_002);
        long epoch = sale.counters().epoch();
        List<ClaimAccepted> claims = IntStream.range(0, 10_001)
                .mapToObj(buyer -> new ClaimAccepted(
                        1,
                        OrderId.next(sale.ref(), Instant.now()).value(),
                        sale.ref().id(),
                        "buyer-" + buyer,
                        1,
                        1,
                        null,
                        epoch,
                        null,
                        null,
                        null))
                .toList();
        LEDGER.part(IntakeService.class).write(DatabaseId.of(sale.ref()), claims);
        assertThat(sale.order("rejected", 2).status()).isEqualTo(OrderStatus.REJECTED);

        assertThat(buyersOf(sale)).isEmpty();
        BuyerIndex index = buyersOf(sale).orElseThrow();
        assertThat(claims).allMatch(claim -> index.contains(claim.buyerId()));
        assertThat(index.contains("rejected")).isTrue();
        assertThat(index.contains("late")).isFalse();

        sale.order("late", 1);
        assertThat(buyersOf(sale).orElseThrow().contains("late")).isTrue();
    }

    private static Optional<BuyerIndex> buyersOf(SaleFixture sale) {
        DatabaseId database = DatabaseId.of(sale.ref());
        return LEDGER.part(SaleIndexCache.class)
                .buyersOf(
                        database,
                        LEDGER.part(SaleRowCache.class)
                                .latest(database, sale.ref().id())
                                .orElseThrow());
    }

    private static List<Receipt> record(Payment... payments) {
        return Stream.of(payments)
                .map(LEDGER.part(PaymentService.class).record(Lane.REAL, List.of(payments)))
                .toList();
    }

    private static Payment payment(OrderId order, String paymentId, long amount) {
        return new Payment(order, paymentId, amount, "CNY", null);
    }

    @Test
    void aSalesCachedRowIsReadAgainHoweverOftenItIsAskedFor() {
        SaleFixture sale = LEDGER.saleOf(1);
        Supplier<Integer> allocated = () -> LEDGER.part(SaleRowCache.class)
                .recent(DatabaseId.of(sale.ref()), sale.ref().id())
                .orElseThrow()
                .allocated();
        assertThat(allocated.get()).isZero();
        sale.order("ann", 1);
        await().pollInterval(Duration.ofMillis(10)).until(() -> allocated.get() == 1);
    }
}
