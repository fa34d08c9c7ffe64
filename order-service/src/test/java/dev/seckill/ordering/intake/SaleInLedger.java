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
import dev.seckill.ordering.order.CancelOrder;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One sale, as the seckill service and the queue would drive it. */
record SaleInLedger(RealLedger ledger, SaleRef ref) {
    static final long PRICE = 500;

    void put(long version, int stock, boolean allowRebuy) {
        api().put(new LedgerSale(
                ref,
                version,
                "手机📱",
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
                null);
    }

    /** Writes the claims as one batch, and returns their orders. */
    List<Order> write(ClaimAccepted... claims) {
        assertThat(ledger.part(WriteOrders.class).write(DatabaseId.of(ref), ref.id(), List.of(claims)))
                .isTrue();
        return Stream.of(claims)
                .map(claim -> inDatabase(
                        tx -> tx.rows(OrderRows.class).find(ref.shard().table(), claim.orderId())))
                .map(Optional::orElseThrow)
                .toList();
    }

    Order order(String buyerId, int quantity) {
        return write(claim(buyerId, quantity)).getFirst();
    }

    void cancel(Order order) {
        ledger.part(CancelOrder.class)
                .cancel(Caller.nameless(Caller.Kind.BUYER, ref.lane()), new OrderId(order.id()), "BUYER_CANCELLED");
    }

    Adjustment.Verdict adjust(long number, int delta, long takenInEpoch) {
        return api().adjust(new Adjustment(ref, number, delta, takenInEpoch));
    }

    LedgerCounters counters() {
        return api().totals(ref).counters();
    }

    /** Runs SQL that goes round the service's own checks. */
    void execute(String sql) {
        inDatabase(tx -> {
            try (Statement statement = tx.connection().createStatement()) {
                return statement.executeUpdate(sql);
            }
        });
    }

    LedgerApi api() {
        return ledger.part(LedgerApi.class);
    }

    private <T> T inDatabase(Shards.Work<T> work) {
        return ledger.part(Shards.class).write(DatabaseId.of(ref), work);
    }
}
