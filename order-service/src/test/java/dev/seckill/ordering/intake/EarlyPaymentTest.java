package dev.seckill.ordering.intake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.Payment;
import dev.seckill.ordering.payment.PaymentOutcome;
import dev.seckill.ordering.payment.PaymentService;
import dev.seckill.ordering.payment.Receipt;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.jdbc.core.JdbcTemplate;

/** Payments that arrive while their claim is still queued. */
@Tag("integration")
class EarlyPaymentTest {
    @RegisterExtension
    static final OrderServiceExtension LEDGER = new OrderServiceExtension();

    @Test
    void theFirstPaymentPaysTheOrderOnceItIsWrittenAndASecondIsOwed() {
        SaleFixture sale = LEDGER.saleOf(1);
        ClaimAccepted claim = sale.claim("ann", 1);
        assertThat(pay(claim, "first", SaleFixture.PRICE).outcome()).isEqualTo(PaymentOutcome.UNMATCHED);
        pay(claim, "second", SaleFixture.PRICE);

        sale.write(claim);

        awaitMoney(sale, 2 * SaleFixture.PRICE, SaleFixture.PRICE);
        assertThat(sale.write(claim))
                .extracting(Order::status, Order::paymentMethod)
                .containsExactly(tuple(OrderStatus.PAID, "card"));
        assertThat(List.of(pay(claim, "first", SaleFixture.PRICE), pay(claim, "second", SaleFixture.PRICE)))
                .extracting(Receipt::originalOutcome)
                .containsExactlyInAnyOrder(PaymentOutcome.PAID, PaymentOutcome.REFUND_DUE);
    }

    @Test
    void aWrongAmountAndThePaymentOfARejectedClaimAreOwed() {
        SaleFixture sale = LEDGER.saleOf(1);
        ClaimAccepted[] claims = {sale.claim("ann", 1), sale.claim("bob", 1)};
        pay(claims[0], "too-little", 1);
        pay(claims[1], "too-late", SaleFixture.PRICE);

        sale.write(claims);

        awaitMoney(sale, SaleFixture.PRICE + 1, SaleFixture.PRICE + 1);
        assertThat(sale.write(claims))
                .extracting(Order::status)
                .containsExactly(OrderStatus.PENDING_PAYMENT, OrderStatus.REJECTED);
    }

    @Test
    void expiryPassesOverAnOrderWhosePaymentHasNotBeenAppliedYet() {
        SaleFixture sale = LEDGER.saleOf(2);
        Order paidEarly = sale.order("ann", 1);
        Order unpaid = sale.order("bob", 1);
        Instant muchLater = Instant.now().plus(Duration.ofDays(1));

        // The payment is not committed until the due orders have been read, so nothing can apply it first.
        List<Order> due = LEDGER.part(OrderDatabases.class).write(Workload.OPERATORS, DatabaseId.of(sale.ref()), () -> {
            LEDGER.part(JdbcTemplate.class)
                    .update(
                            "INSERT INTO payments (id, order_id, payment_id, sale_id, amount, currency, method, outcome, received_at)"
                                    + " VALUES ('early', ?, 'early', ?, 1, 'CNY', NULL, 'UNMATCHED', NOW())",
                            paidEarly.id(),
                            sale.ref().id());
            return LEDGER.part(OrderMapper.class)
                    .lockDue(sale.ref().shard().table(), muchLater, Integer.MAX_VALUE, Integer.MAX_VALUE);
        });

        assertThat(due)
                .filteredOn(order -> order.saleId().equals(sale.ref().id()))
                .extracting(Order::id)
                .containsExactly(unpaid.id());
    }

    private static Receipt pay(ClaimAccepted claim, String paymentId, long amount) {
        var payment = new Payment(new OrderId(claim.orderId()), paymentId, amount, "CNY", "card");
        return LEDGER.part(PaymentService.class)
                .record(Lane.REAL, List.of(payment))
                .apply(payment);
    }

    private static void awaitMoney(SaleFixture sale, long received, long owed) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(sale.api().money(sale.ref()))
                        .extracting(
                                money -> money.received().longValue(),
                                money -> money.owed().longValue(),
                                money -> money.unmatched().longValue())
                        .containsExactly(tuple(received, owed, 0L)));
    }
}
