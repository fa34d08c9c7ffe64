package dev.seckill.ordering.order;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import java.util.Map;
import org.springframework.stereotype.Service;

/** Cancels an unpaid order at the request of its buyer or an operator. */
@Service
public class CancellationService {
    private final OrderChangeService change;
    private final OrderStatusService statuses;

    CancellationService(OrderChangeService change, OrderStatusService statuses) {
        this.change = change;
        this.statuses = statuses;
    }

    @CanIgnoreReturnValue
    public Order cancel(Caller caller, OrderId id, String reason) {
        return change.apply(caller, id, "order.cancel", Map.of("reason", reason), (order, now) -> {
            boolean cancels = OrderTransitions.cancels(order.status());
            if (cancels) {
                statuses.cancel(order, reason, now);
            }
            return cancels;
        });
    }
}
