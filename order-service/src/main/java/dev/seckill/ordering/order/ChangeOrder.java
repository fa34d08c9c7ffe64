package dev.seckill.ordering.order;

import dev.seckill.common.audit.AuditEntry;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.time.Now;
import dev.seckill.ordering.audit.AuditRows;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Runs a change of one written order under its lock, which puts payments, tills, refunds and expiry in a line. */
@Component
public class ChangeOrder {
    private final Shards shards;

    public interface Change {
        /** Whether it changed anything. A repeat does not. */
        boolean apply(Transaction tx, Order locked, Instant now);
    }

    ChangeOrder(Shards shards) {
        this.shards = shards;
    }

    /** Returns the order as it then stands. An operator's change goes into the audit log as the given action. */
    public Order by(Caller caller, OrderId id, String action, Object details, Change change) {
        DatabaseId database = DatabaseId.of(caller.lane(), id);
        if (!shards.has(database)) {
            throw notFound();
        }
        int table = id.shard().table();
        return shards.write(database, tx -> {
            OrderRows rows = tx.rows(OrderRows.class);
            Order order = rows.lock(table, id.value()).orElseThrow(ChangeOrder::notFound);
            if (!change.apply(tx, order, Now.instant())) {
                return order;
            }
            if (caller.kind() == Caller.Kind.OPERATOR) {
                tx.rows(AuditRows.class).add(AuditEntry.of(caller, action, id.value(), details));
            }
            return rows.find(table, id.value()).orElseThrow();
        });
    }

    public static ProblemException notFound() {
        return Problem.of(Code.ORDER_NOT_FOUND).raise();
    }
}
