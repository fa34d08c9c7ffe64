package dev.seckill.ordering.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.sale.SaleRow;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The ledger's own checks of a claim, which hold whatever Redis has granted. */
class ClaimDecisionsTest {
    private static final Instant NOW = Instant.parse("2030-06-18T12:00:00Z");
    private static final SaleRef SALE = new SaleRef(Lane.REAL, "s0000001", new Shard(0, 0), 8);
    private static final long EPOCH = 2;

    @Test
    void aNewOrderAwaitsPaymentForTheSalesWindowFromWhenItIsWritten() {
        Order order = decide(saleWith(1, true), List.of(), claim("ann", 1, 500, EPOCH))
                .orders()
                .getFirst();

        assertThat(order)
                .extracting(Order::status, Order::position, Order::expiresAt)
                .containsExactly(OrderStatus.PENDING_PAYMENT, 1L, NOW.plusSeconds(1800));
    }

    @Test
    void anOrderThatCostsNothingIsPaidAtOnce() {
        Order order = decide(saleWith(1, true), List.of(), claim("ann", 1, 0, EPOCH))
                .orders()
                .getFirst();

        assertThat(order)
                .extracting(Order::status, Order::paidAt, Order::expiresAt)
                .containsExactly(OrderStatus.PAID, NOW, null);
    }

    @Test
    void claimsThatDoNotFitAreRejectedAndOnlyThoseOfThisEpochCountAsDrift() {
        ClaimAccepted first = claim("ann", 2, 500, EPOCH);

        ClaimDecisions decided = decide(
                saleWith(3, true),
                List.of(),
                first,
                first,
                claim("ann", 1, 500, EPOCH),
                claim("bob", 2, 500, EPOCH),
                claim("cat", 1, 500, EPOCH - 1),
                claim("dan", 1, 500, EPOCH));

        assertThat(decided.orders())
                .extracting(Order::cancelReason)
                .containsExactly(null, "ALREADY_PURCHASED", "SOLD_OUT", "OUTDATED_CLAIM", null);
        assertThat(decided.increments()).isEqualTo(new IntakeMapper.Increments(3, 2, 6, 2));
    }

    @ParameterizedTest
    @CsvSource({"true, PENDING_PAYMENT", "false, REJECTED"})
    void aBuyerWhoseOrderExpiredBuysAgainOnlyIfTheSaleAllowsIt(boolean allowRebuy, OrderStatus status) {
        var expired = new EarlierOrderReader.Earlier("earlier", SALE.id(), "ann", "", OrderStatus.EXPIRED, false);

        assertThat(decide(saleWith(1, allowRebuy), List.of(expired), claim("ann", 1, 500, EPOCH))
                        .orders())
                .extracting(Order::status)
                .containsExactly(status);
    }

    private static ClaimDecisions decide(
            SaleRow sale, List<EarlierOrderReader.Earlier> earlier, ClaimAccepted... claims) {
        var decisions = new ClaimDecisions(sale, earlier, null, NOW);
        List.of(claims).forEach(decisions::decide);
        return decisions;
    }

    private static ClaimAccepted claim(String buyerId, int quantity, long price, long epoch) {
        return new ClaimAccepted(
                ClaimAccepted.VERSION,
                OrderId.next(SALE, NOW).value(),
                SALE.id(),
                buyerId,
                quantity,
                price,
                null,
                epoch,
                null,
                null,
                null);
    }

    private static SaleRow saleWith(int stock, boolean allowRebuy) {
        return JsonMapper.builder()
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .build()
                .convertValue(
                        Map.of(
                                "id",
                                SALE.id(),
                                "currency",
                                "CNY",
                                "stock",
                                stock,
                                "allowRebuy",
                                allowRebuy,
                                "epoch",
                                EPOCH,
                                "paymentWindowSeconds",
                                1800),
                        SaleRow.class);
    }
}
