package dev.seckill.ordering.order;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.OrderTableRouter;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Instant;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** Changes one written order under its row lock, which serialises payments, redemptions, refunds and expiry. */
@Service
public class OrderChangeService {
    private final OrderDatabases databases;
    private final AuditMapper auditMapper;
    private final Clock clock;
    private final OrderMapper orderMapper;

    public interface Change {
        /** Applies the change and returns whether it changed anything. A repeated request does not. */
        boolean apply(Order locked, Instant now);
    }

    OrderChangeService(OrderDatabases databases, AuditMapper auditMapper, Clock clock, OrderMapper orderMapper) {
        this.databases = databases;
        this.auditMapper = auditMapper;
        this.clock = clock;
        this.orderMapper = orderMapper;
    }

    /**
     * Applies the change and returns the updated order. An operator's change is recorded in the audit log as the given
     * action.
     */
    public Order apply(Caller caller, OrderId id, String action, Object details, Change change) {
        return locked(caller, id, order -> {
            if (!change.apply(order, clock.instant())) {
                return order;
            }
            if (caller.kind() == Caller.Kind.OPERATOR) {
                auditMapper.insert(AuditLog.of(caller, action, id.value(), details, clock.instant()));
            }
            return orderMapper.selectById(id.value());
        });
    }

    public static ProblemException notFound() {
        return Problem.of(ErrorCode.ORDER_NOT_FOUND).toException();
    }

    /** Runs the work under the order's lock, and returns its result. */
    @CanIgnoreReturnValue
    public <T> T locked(Caller caller, OrderId id, Function<Order, T> work) {
        DatabaseId database = DatabaseId.of(caller.lane(), id);
        if (!databases.has(database)) {
            throw notFound();
        }
        return databases.write(
                Workload.of(caller),
                database,
                () -> OrderTableRouter.forOrder(
                        id, () -> work.apply(orderMapper.lock(id.value()).orElseThrow(OrderChangeService::notFound))));
    }
}
