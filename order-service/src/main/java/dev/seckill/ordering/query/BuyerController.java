package dev.seckill.ordering.query;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.claim.EntryStatus;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.order.CancellationService;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.RefundService;
import dev.seckill.ordering.shard.Workload;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * Serves a buyer's own orders and entries, one request at a time. The common reads go to {@link ReadBatchController}
 * instead, unless they come from a gateway of an earlier release that did not batch them.
 */
@RestController
@RequestMapping("/api/v1")
@CalledBy(Caller.Kind.BUYER)
class BuyerController {
    private final BuyerReadService reads;
    private final OrderQueryService ledger;
    private final OwnOrderService own;
    private final CancellationService cancellations;
    private final RefundService refunds;
    private final OrderViewAssembler views;

    BuyerController(
            BuyerReadService reads,
            OrderQueryService ledger,
            OwnOrderService own,
            CancellationService cancellations,
            RefundService refunds,
            OrderViewAssembler views) {
        this.reads = reads;
        this.ledger = ledger;
        this.own = own;
        this.cancellations = cancellations;
        this.refunds = refunds;
        this.views = views;
    }

    @GetMapping("/orders/{id}")
    OrderView read(Caller buyer, @PathVariable String id) {
        return own.read(buyer, id);
    }

    @GetMapping("/orders")
    Page<OrderView> list(Caller buyer, @RequestParam Optional<String> saleId, PageRequest page) {
        return saleId.map(id -> new BuyerRead(BuyerRead.Kind.ORDERS_IN_SALE, buyer.subject(), id))
                .map(read -> reads.ordersInSales(Workload.BUYERS, buyer.lane(), alone(read), page)
                        .apply(read))
                .orElseGet(() -> views.of(
                        buyer, ledger.ofBuyer(buyer, buyer.subject(), EnumSet.allOf(OrderStatus.class), page)));
    }

    @GetMapping("/sales/{id}/entry")
    ResponseEntity<EntryStatus> entry(Caller buyer, @PathVariable String id) {
        var read = new BuyerRead(BuyerRead.Kind.ENTRY, buyer.subject(), id);
        EntryStatus status = reads.entryStatuses(buyer.lane(), alone(read)).apply(read);
        Long seconds = status.askAgainInSeconds();
        return seconds == null
                ? ResponseEntity.ok(status)
                : ResponseEntity.ok().header("Retry-After", seconds.toString()).body(status);
    }

    @PostMapping("/orders/{id}/cancel")
    OrderView cancel(Caller buyer, @PathVariable String id) {
        return views.of(buyer, cancellations.cancel(buyer, own.onceWritten(buyer, id), "BUYER_CANCELLED"));
    }

    @PostMapping("/orders/{id}/refund")
    OrderView refund(Caller buyer, @PathVariable String id) {
        return views.of(buyer, refunds.ofOrder(buyer, own.onceWritten(buyer, id), "BUYER_ASKED", null, null));
    }

    private static BuyerRead.Batch alone(BuyerRead read) {
        return new BuyerRead.Batch(null, List.of(read));
    }
}
