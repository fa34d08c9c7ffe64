package dev.seckill.ordering.query;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.order.CancelOrder;
import dev.seckill.ordering.order.ChangeOrder;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.Refunds;
import java.time.Duration;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A buyer's own orders. */
@RestController
@RequestMapping("/api/v1/orders")
@CalledBy(Caller.Kind.BUYER)
class BuyerRoutes {
    /** A buyer may cancel straight after the 202, when the order is a moment from being written. */
    private static final int LOOKS_FOR_A_QUEUED_ORDER = 40;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

    private final FindOrders find;
    private final CancelOrder cancelOrder;
    private final Refunds refunds;

    BuyerRoutes(FindOrders find, CancelOrder cancelOrder, Refunds refunds) {
        this.find = find;
        this.cancelOrder = cancelOrder;
        this.refunds = refunds;
    }

    @GetMapping("/{id}")
    OrderView read(Caller buyer, @PathVariable String id) {
        return OrderView.of(owned(buyer, id), buyer);
    }

    @GetMapping
    Page<OrderView> list(Caller buyer, @RequestParam Optional<String> saleId, PageRequest page) {
        return saleId.map(id -> find.ofBuyerInSale(buyer, id, page))
                .orElseGet(() -> find.ofBuyer(buyer.lane(), buyer.subject(), page))
                .map(order -> OrderView.of(order, buyer));
    }

    @PostMapping("/{id}/cancel")
    OrderView cancel(Caller buyer, @PathVariable String id) {
        return OrderView.of(cancelOrder.cancel(buyer, onceWritten(buyer, id), "BUYER_CANCELLED"), buyer);
    }

    @PostMapping("/{id}/refund")
    OrderView refund(Caller buyer, @PathVariable String id) {
        return OrderView.of(refunds.ofOrder(buyer, onceWritten(buyer, id), "BUYER_ASKED", null), buyer);
    }

    private OrderId onceWritten(Caller buyer, String id) {
        for (int look = 1; owned(buyer, id).status() == OrderStatus.QUEUED; look++) {
            if (look == LOOKS_FOR_A_QUEUED_ORDER) {
                throw Problem.of(Code.UNAVAILABLE, "The order is still queued, and was not changed. Try again.")
                        .raise();
            }
            Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKS);
        }
        return new OrderId(id);
    }

    private Order owned(Caller buyer, String id) {
        return OrderId.parse(id).flatMap(order -> find.ofBuyer(buyer, order)).orElseThrow(ChangeOrder::notFound);
    }
}
