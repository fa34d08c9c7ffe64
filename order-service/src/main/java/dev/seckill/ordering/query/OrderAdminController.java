package dev.seckill.ordering.query;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.request.QueryChoices;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.order.CancellationService;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.RefundPart;
import dev.seckill.ordering.payment.RefundService;
import dev.seckill.ordering.shard.Workload;
import dev.seckill.ordering.voucher.RedemptionService;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Set;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The operators' API for any buyer's orders, used by the shop's support desk and its tills. */
@RestController
@RequestMapping("/api/v1/admin")
@CalledBy(Caller.Kind.OPERATOR)
class OrderAdminController {
    private static final int REASON_MAX = 255;

    private final OrderQueryService find;
    private final CancellationService cancellations;
    private final RefundService refunds;
    private final RedemptionService redemptions;
    private final OrderViewAssembler views;

    OrderAdminController(
            OrderQueryService find,
            CancellationService cancellations,
            RefundService refunds,
            RedemptionService redemptions,
            OrderViewAssembler views) {
        this.find = find;
        this.cancellations = cancellations;
        this.refunds = refunds;
        this.redemptions = redemptions;
        this.views = views;
    }

    @GetMapping("/orders/{id}")
    OrderView read(Caller operator, @PathVariable String id) {
        return views.of(
                operator,
                find.written(Workload.OPERATORS, operator.lane(), orderId(id))
                        .orElseThrow(OrderChangeService::notFound));
    }

    @GetMapping("/orders")
    Page<OrderView> search(
            Caller operator,
            @RequestParam(defaultValue = "") String buyerId,
            @RequestParam(defaultValue = "") String paymentId,
            @RequestParam(defaultValue = "") String status,
            PageRequest page) {
        Set<OrderStatus> statuses = QueryChoices.parse("status", status, OrderStatus.class);
        if (buyerId.isEmpty() == paymentId.isEmpty()) {
            throw Problem.invalid(
                            "buyerId",
                            buyerId.isEmpty()
                                    ? "is required, unless paymentId is given"
                                    : "cannot be combined with paymentId")
                    .toException();
        }
        return views.of(
                operator,
                paymentId.isEmpty()
                        ? find.ofBuyer(operator, buyerId, statuses, page)
                        : find.ofPayment(operator.lane(), paymentId, statuses, page));
    }

    @GetMapping("/sales/{id}/orders")
    Page<OrderView> ofSale(
            Caller operator,
            @PathVariable String id,
            @RequestParam(defaultValue = "") String status,
            PageRequest page) {
        return views.of(
                operator,
                find.ofSale(operator.lane(), id, QueryChoices.parse("status", status, OrderStatus.class), page));
    }

    @PostMapping("/orders/{id}/cancel")
    OrderView cancel(Caller operator, @PathVariable String id, JsonBody body) {
        String reason = body.text("reason", REASON_MAX).or("OPERATOR_CANCELLED");
        // The flag is validated but ignored, so that cancel and refund accept the same body. Unpaid units always go
        // back on sale.
        body.flag("restock");
        body.refuseOtherFields();
        return views.of(operator, cancellations.cancel(operator, orderId(id), reason));
    }

    @PostMapping("/orders/{id}/refund")
    OrderView refund(Caller operator, @PathVariable String id, HttpServletRequest request, JsonBody body) {
        String reason = body.text("reason", REASON_MAX).or("OPERATOR_REFUNDED");
        Boolean restock = body.flag("restock").value();
        RefundPart part = RefundPart.read(body, request.getHeader(IdempotencyKey.HEADER));
        body.refuseOtherFields();
        return views.of(operator, refunds.ofOrder(operator, orderId(id), reason, restock, part));
    }

    @PostMapping("/redemptions")
    OrderView redeem(Caller till, IdempotencyKey key, JsonBody body) {
        String code = body.text("code", 64).required();
        String shopId = body.text("shopId", 128).value();
        body.refuseOtherFields();
        return views.of(till, redemptions.redeem(till, code, shopId, key));
    }

    @PostMapping("/orders/{id}/unredeem")
    OrderView unredeem(Caller operator, @PathVariable String id, JsonBody body) {
        String reason = body.text("reason", REASON_MAX).required();
        body.refuseOtherFields();
        return views.of(operator, redemptions.undo(operator, orderId(id), reason));
    }

    private static OrderId orderId(String text) {
        return OrderId.parse(text).orElseThrow(OrderChangeService::notFound);
    }
}
