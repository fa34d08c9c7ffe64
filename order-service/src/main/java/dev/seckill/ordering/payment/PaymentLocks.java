package dev.seckill.ordering.payment;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.OrderTableRouter;
import dev.seckill.ordering.shard.Workload;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Runs work on one recorded payment in a transaction that has locked its order, if there is one, and then the payment. */
@Component
class PaymentLocks {

    private final OrderDatabases databases;
    private final OrderMapper orderMapper;
    private final PaymentMapper paymentMapper;

    PaymentLocks(OrderDatabases databases, OrderMapper orderMapper, PaymentMapper paymentMapper) {
        this.databases = databases;
        this.orderMapper = orderMapper;
        this.paymentMapper = paymentMapper;
    }

    @CanIgnoreReturnValue
    <T> T holding(Workload workload, Lane lane, OrderId order, String paymentId, Function<RecordedPayment, T> work) {
        return databases.write(
                workload,
                databases.databaseForPayments(lane, order),
                () -> OrderTableRouter.forOrder(order, () -> {
                    var unused = orderMapper.lock(order.value());
                    return work.apply(paymentMapper
                            .lock(order.value(), paymentId)
                            .orElseThrow(() -> Problem.invalid("paymentId", "is not a payment of that order")
                                    .toException()));
                }));
    }
}
