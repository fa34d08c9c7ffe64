package dev.seckill.ordering.order;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import java.util.Map;
import org.springframework.stereotype.Component;

/** A buyer gives up an order that is not paid for, or an operator takes it away. */
@Component
public class CancelOrder {
    private final ChangeOrder change;
    private final Transitions transitions;

    CancelOrder(ChangeOrder change, Transitions transitions) {
        this.change = change;
        this.transitions = transitions;
    }

    @CanIgnoreReturnValue
    public Order cancel(Caller caller, OrderId id, String reason) {
        return change.by(
                caller, id, "order.cancel", Map.of("reason", reason), (tx, order, now) -> switch (order.status()) {
                    case PENDING_PAYMENT -> {
                        transitions.cancel(tx, order, reason, now);
                        yield true;
                    }
                    case CANCELLED -> false;
                    case PAID -> throw order.cannotBe("cancelled, only refunded");
                    case QUEUED, REDEEMED, REFUNDING, REFUNDED, EXPIRED, REJECTED -> throw order.cannotBe("cancelled");
                });
    }
}
