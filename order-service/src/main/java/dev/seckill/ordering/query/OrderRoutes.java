package dev.seckill.ordering.query;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.order.CancelOrder;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import java.time.Duration;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Orders, for their buyers and for operators. */
@RestController
@RequestMapping("/api/v1")
class OrderRoutes {
    /** A buyer may cancel straight after the 202, when the order is a moment from being written. */
    private static final int LOOKS_FOR_A_QUEUED_ORDER = 40;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

    private final FindOrders find;
    private final CancelOrder cancelOrder;

    OrderRoutes(FindOrders find, CancelOrder cancelOrder) {
        this.find = find;
        this.cancelOrder = cancelOrder;
    }

    @GetMapping("/orders/{id}")
    @CalledBy(Caller.Kind.BUYER)
    OrderView mine(Caller buyer, @PathVariable String id) {
        return OrderView.of(owned(buyer, id));
    }

    @GetMapping("/orders")
    @CalledBy(Caller.Kind.BUYER)
    Page<OrderView> allMine(Caller buyer, @RequestParam Optional<String> saleId, PageRequest page) {
        return saleId.map(id -> find.ofBuyerInSale(buyer, id, page))
                .orElseGet(() -> find.ofBuyer(buyer.lane(), buyer.subject(), page))
                .map(OrderView::of);
    }

    @PostMapping("/orders/{id}/cancel")
    @CalledBy(Caller.Kind.BUYER)
    OrderView cancel(Caller buyer, @PathVariable String id) {
        for (int look = 1; owned(buyer, id).status() == OrderStatus.QUEUED; look++) {
            if (look == LOOKS_FOR_A_QUEUED_ORDER) {
                throw Problem.of(Code.UNAVAILABLE, "The order is still queued, and was not cancelled. Try again.")
                        .raise();
            }
            Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKS);
        }
        Order order = cancelOrder.cancel(buyer.lane(), new OrderId(id));
        if (order.status() != OrderStatus.CANCELLED) {
            throw Problem.of(Code.WRONG_STATE, "The order is " + order.status() + ", so it cannot be cancelled.")
                    .raise();
        }
        return OrderView.of(order);
    }

    @GetMapping("/admin/orders/{id}")
    @CalledBy(Caller.Kind.OPERATOR)
    OrderView any(Lane lane, @PathVariable String id) {
        return OrderView.of(
                OrderId.parse(id).flatMap(order -> find.written(lane, order)).orElseThrow(OrderRoutes::notFound));
    }

    @GetMapping("/admin/orders")
    @CalledBy(Caller.Kind.OPERATOR)
    Page<OrderView> ofBuyer(Lane lane, @RequestParam Optional<String> buyerId, PageRequest page) {
        return find.ofBuyer(
                        lane,
                        buyerId.orElseThrow(
                                () -> Problem.invalid("buyerId", "is required").raise()),
                        page)
                .map(OrderView::of);
    }

    @GetMapping("/admin/sales/{id}/orders")
    @CalledBy(Caller.Kind.OPERATOR)
    Page<OrderView> ofSale(Lane lane, @PathVariable String id, PageRequest page) {
        return find.ofSale(lane, id, page).map(OrderView::of);
    }

    private Order owned(Caller buyer, String id) {
        return OrderId.parse(id).flatMap(order -> find.ofBuyer(buyer, order)).orElseThrow(OrderRoutes::notFound);
    }

    private static ProblemException notFound() {
        return Problem.of(Code.ORDER_NOT_FOUND).raise();
    }
}
