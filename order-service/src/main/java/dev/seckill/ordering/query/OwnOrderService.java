package dev.seckill.ordering.query;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.order.OrderWrittenSignal;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Service;

/** Finds one order for the buyer whom it belongs to. */
@Service
public class OwnOrderService {

    /** A buyer may pay or cancel straight after the 202, when the order is a moment from being written. */
    private static final Duration WAIT_FOR_A_QUEUED_ORDER = Duration.ofSeconds(2);

    private final BuyerReadService reads;
    private final OrderQueryService ledger;
    private final OrderWrittenSignal intake;
    private final Clock clock;

    OwnOrderService(BuyerReadService reads, OrderQueryService ledger, OrderWrittenSignal intake, Clock clock) {
        this.reads = reads;
        this.ledger = ledger;
        this.intake = intake;
        this.clock = clock;
    }

    /** Returns the order's id once the ledger has its row, which can then be locked. */
    public OrderId onceWritten(Caller buyer, String id) {
        OrderId order = new OrderId(read(buyer, id).orderId());
        Instant deadline = clock.instant().plus(WAIT_FOR_A_QUEUED_ORDER);
        while (clock.instant().isBefore(deadline)) {
            Runnable nextWrite = intake.nextWriteIn(DatabaseId.of(buyer.lane(), order));
            if (ledger.written(Workload.BUYERS, buyer.lane(), order).isPresent()) {
                return order;
            }
            nextWrite.run();
        }
        throw Problem.of(ErrorCode.UNAVAILABLE, "The order is still queued, and was not changed. Try again.")
                .toException();
    }

    OrderView read(Caller buyer, String id) {
        var read = new BuyerRead(BuyerRead.Kind.ORDER, buyer.subject(), id);
        return reads.orders(Workload.BUYERS, buyer.lane(), List.of(read)).apply(read);
    }
}
