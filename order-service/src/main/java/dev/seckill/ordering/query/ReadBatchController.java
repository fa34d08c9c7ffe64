package dev.seckill.ordering.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.json.Json;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.common.order.ClientReply;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.ProblemExceptionHandler;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.order.OrderWrittenSignal;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Workload;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Answers the batches of buyers' reads that a gateway has collected. */
@RestController
@CalledBy(Caller.Kind.SERVICE)
class ReadBatchController {
    private static final ClientReply NO_ORDERS = ClientReply.ok(new Page<>(List.of(), null));

    private final BuyerReadService reads;
    private final OrderQueryService ledger;
    private final OrderWrittenSignal intake;
    private final OrderViewAssembler views;

    ReadBatchController(
            BuyerReadService reads, OrderQueryService ledger, OrderWrittenSignal intake, OrderViewAssembler views) {
        this.reads = reads;
        this.ledger = ledger;
        this.intake = intake;
        this.views = views;
    }

    @PostMapping(BuyerRead.Batch.PATH)
    ClientReply.Batch read(Lane lane, @RequestBody BuyerRead.Batch batch) {
        Map<BuyerRead.Kind, Function<BuyerRead, ClientReply>> answers = new EnumMap<>(BuyerRead.Kind.class);
        batch.reads().stream()
                .collect(groupingBy(BuyerRead::kind))
                .forEach((kind, some) ->
                        answers.put(kind, start(lane, kind, new BuyerRead.Batch(batch.database(), some))));
        return ProblemExceptionHandler.answerEach(
                batch.reads(), read -> requireNonNull(answers.get(read.kind())).apply(read));
    }

    /**
     * Waits briefly for orders to be written. Each has been shown to its buyer as queued, and all are in one database.
     */
    @PostMapping(BuyerRead.Batch.WAITING_PATH)
    ClientReply.Batch awaitWritten(Lane lane, @RequestBody BuyerRead.Batch batch) {
        List<OrderId> ids = BuyerOrderService.idsOf(batch.reads().stream());
        DatabaseId database = DatabaseId.of(lane, ids.getFirst());
        Runnable nextWrite = intake.nextWriteIn(database);
        Map<String, Order> written = ledger.written(Workload.READS, database, ids);
        if (written.isEmpty()) {
            nextWrite.run();
        }
        Function<Order, OrderView> view = views.forBuyers(Workload.READS, database, written.values());
        return ProblemExceptionHandler.answerEach(
                batch.reads(),
                read -> Optional.ofNullable(written.get(read.id()))
                        .filter(order -> order.buyerId().equals(read.buyerId()))
                        .map(view)
                        .map(ReadBatchController::reply)
                        .orElse(ClientReply.STILL_QUEUED));
    }

    private Function<BuyerRead, ClientReply> start(Lane lane, BuyerRead.Kind kind, BuyerRead.Batch batch) {
        return switch (kind) {
            case ORDER -> reads.orders(Workload.READS, lane, batch.reads()).andThen(ReadBatchController::reply);
            case ORDERS_IN_SALE ->
                reads.ordersInSales(Workload.READS, lane, batch, PageRequest.FIRST)
                        .andThen(page -> page.items().isEmpty() ? NO_ORDERS : ClientReply.ok(page));
            case ENTRY ->
                reads.entryStatuses(lane, batch)
                        .andThen(status -> new ClientReply(200, Json.write(status), status.askAgainInSeconds(), false));
        };
    }

    private static ClientReply reply(OrderView order) {
        return new ClientReply(200, Json.write(order), null, order.status() == OrderStatus.QUEUED);
    }
}
