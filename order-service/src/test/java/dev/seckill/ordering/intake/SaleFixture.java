package dev.seckill.ordering.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.Adjustment;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerSale;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.order.CancellationService;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.OrderTableRouter;
import dev.seckill.ordering.shard.Workload;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/** One sale, as the seckill service and the queue would drive it. */
record SaleFixture(OrderServiceExtension ledger, SaleRef ref) {
    static final long PRICE = 500;

    void put(long version, int stock, boolean allowRebuy) {
        api().put(new LedgerSale(
                ref,
                version,
                "手机📱",
                "Phone",
                stock,
                "CNY",
                true,
                allowRebuy,
                1800,
                60,
                false,
                false,
                false,
                null,
                null,
                false,
                false,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null));
    }

    long enterNewEpoch() {
        return api().enterEpoch(ref, api().newEpoch(ref, 0)).epoch();
    }

    /** A claim of the present epoch, not yet written. */
    ClaimAccepted claim(String buyerId, int quantity) {
        return claim(buyerId, quantity, PRICE, null);
    }

    ClaimAccepted claim(String buyerId, int quantity, long price, String reference) {
        String orderId = OrderId.next(ref, Instant.now()).value();
        return new ClaimAccepted(
                ClaimAccepted.VERSION,
                orderId,
                ref.id(),
                buyerId,
                quantity,
                price,
                reference,
                counters().epoch(),
                null,
                null,
                null);
    }

    /** Writes the claims as one batch, and returns their orders. */
    List<Order> write(ClaimAccepted... claims) {
        assertThat(ledger.part(IntakeService.class).write(DatabaseId.of(ref), List.of(claims)))
                .isEmpty();
        return Stream.of(claims)
                .map(claim -> inDatabase(() -> OrderTableRouter.forOrder(
                        new OrderId(claim.orderId()),
                        () -> ledger.part(OrderMapper.class).selectById(claim.orderId()))))
                .toList();
    }

    Order order(String buyerId, int quantity) {
        return write(claim(buyerId, quantity)).getFirst();
    }

    void cancel(Order order) {
        ledger.part(CancellationService.class)
                .cancel(Caller.anonymous(Caller.Kind.BUYER, ref.lane()), new OrderId(order.id()), "BUYER_CANCELLED");
    }

    Adjustment.Verdict adjust(long number, int delta, long takenInEpoch) {
        return api().adjust(new Adjustment(ref, number, delta, takenInEpoch));
    }

    LedgerCounters counters() {
        return api().totals(ref).counters();
    }

    /** Runs SQL that goes round the service's own checks. */
    void execute(String sql) {
        inDatabase(() -> ledger.part(JdbcTemplate.class).update(sql));
    }

    LedgerApi api() {
        return ledger.part(LedgerApi.class);
    }

    private <T> T inDatabase(Supplier<T> work) {
        return ledger.part(OrderDatabases.class).write(Workload.OPERATORS, DatabaseId.of(ref), work);
    }
}
