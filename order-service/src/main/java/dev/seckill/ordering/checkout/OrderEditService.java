package dev.seckill.ordering.checkout;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.order.OrderTransitions;
import dev.seckill.ordering.payment.attempt.AttemptMapper;
import dev.seckill.ordering.sale.SaleRow;
import java.util.List;
import org.springframework.stereotype.Service;

/** Changes an order's address, its metadata and its total. */
@Service
class OrderEditService {

    /** Each edit is an event for the shop, so a buyer cannot make any number of them. */
    private static final int BUYER_EDITS_MAX = 50;

    private final OrderChangeService change;
    private final OrderStatusService statuses;
    private final AttemptMapper attemptMapper;

    OrderEditService(OrderChangeService change, OrderStatusService statuses, AttemptMapper attemptMapper) {
        this.change = change;
        this.statuses = statuses;
        this.attemptMapper = attemptMapper;
    }

    Order edit(Caller caller, OrderId id, OrderPatch patch) {
        return change.apply(caller, id, "order.edit", patch.forAuditLog(), (order, now) -> {
            Order edited = patch.applyTo(order);
            if (edited.equals(order)) {
                return false;
            }
            requireAllowed(caller, order, edited);
            SaleRow sale = statuses.saleOf(order);
            statuses.update(sale, edited, now);
            boolean lacksAddress = sale.needsDelivery() && edited.details().delivery() == null;
            if (order.status() == OrderStatus.PENDING_PAYMENT && edited.amount() == 0 && !lacksAddress) {
                statuses.pay(List.of(edited), null, now);
            }
            return true;
        });
    }

    private void requireAllowed(Caller caller, Order order, Order edited) {
        if (caller.kind() == Caller.Kind.BUYER) {
            OrderTransitions.requireUnpaid(order.status(), "given another address, except by the shop");
            if (edited.details().revision() > BUYER_EDITS_MAX) {
                throw Problem.of(
                                ErrorCode.WRONG_STATE, "An order can be changed at most " + BUYER_EDITS_MAX + " times.")
                        .toException();
            }
        }
        if (!edited.details().adjustments().equals(order.details().adjustments())) {
            OrderTransitions.requireUnpaid(order.status(), "adjusted");
            if (attemptMapper.findOpen(order.id()).isPresent()) {
                throw Problem.of(ErrorCode.WRONG_STATE, "A payment of the order is open, so its total cannot change.")
                        .toException();
            }
        }
    }
}
