package dev.seckill.ordering.payment;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.payment.provider.Dispute;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Records chargebacks. A disputed order keeps its status, but can be neither redeemed nor refunded unless the shop wins. */
@Service
public class DisputeService {

    private static final Logger log = LoggerFactory.getLogger(DisputeService.class);

    private final PaymentLocks locks;
    private final OrderStatusService statuses;
    private final OrderMapper orderMapper;
    private final Clock clock;

    DisputeService(PaymentLocks locks, OrderStatusService statuses, OrderMapper orderMapper, Clock clock) {
        this.locks = locks;
        this.statuses = statuses;
        this.orderMapper = orderMapper;
        this.clock = clock;
    }

    /** Returns the dispute's state afterwards. A decided dispute does not open again, because notices may come out of order. */
    @CanIgnoreReturnValue
    public Dispute record(Lane lane, OrderId id, String paymentId, Dispute state) {
        return locks.holding(Workload.PAYMENTS, lane, id, paymentId, payment -> {
            if (payment.outcome() != PaymentOutcome.PAID) {
                log.warn("A payment that did not pay for order {} has a dispute, which is {}", id, state);
                return state;
            }
            Order order = orderMapper.selectById(id.value());
            Dispute before = order.details().dispute();
            if (before == state || (before != null && state == Dispute.OPEN)) {
                return requireNonNull(before);
            }
            statuses.dispute(order, state, clock.instant());
            return state;
        });
    }
}
