package dev.seckill.ordering.order;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Service;

/** Cancels an unpaid order at the request of its buyer or an operator. */
@Service
public class CancellationService {
    private static final String ACTION = "order.cancel";

    private final OrderChangeService change;
    private final OrderStatusService statuses;
    private final OrderDatabases databases;
    private final OrderMapper orderMapper;

    CancellationService(
            OrderChangeService change, OrderStatusService statuses, OrderDatabases databases, OrderMapper orderMapper) {
        this.databases = databases;
        this.orderMapper = orderMapper;
        this.change = change;
        this.statuses = statuses;
    }

    @CanIgnoreReturnValue
    public Order cancel(Caller caller, OrderId id, String reason) {
        return change.apply(caller, id, ACTION, Map.of("reason", reason), (order, now) -> {
            boolean cancels = OrderTransitions.cancels(order.status());
            if (cancels) {
                statuses.cancel(order, reason, now);
            }
            return cancels;
        });
    }

    /** Cancels each of the buyer's orders that awaits payment, and returns their number. One that is paid meanwhile stays paid. */
    public int cancelUnpaid(Caller operator, String buyerId, String reason) {
        List<Order> unpaid = databases
                .readAll(
                        Workload.OPERATORS,
                        operator.lane(),
                        () -> orderMapper.ofBuyer(
                                OrderMapper.TABLES,
                                buyerId,
                                Set.of(OrderStatus.PENDING_PAYMENT),
                                null,
                                Integer.MAX_VALUE))
                .toList();
        int cancelled = 0;
        for (Order order : unpaid) {
            Order after =
                    change.apply(operator, new OrderId(order.id()), ACTION, Map.of("reason", reason), (locked, now) -> {
                        boolean isUnpaid = locked.status() == OrderStatus.PENDING_PAYMENT;
                        if (isUnpaid) {
                            statuses.cancel(locked, reason, now);
                        }
                        return isUnpaid;
                    });
            cancelled += after.status() == OrderStatus.CANCELLED ? 1 : 0;
        }
        return cancelled;
    }
}
