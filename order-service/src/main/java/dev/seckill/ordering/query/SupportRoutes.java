package dev.seckill.ordering.query;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.order.CancelOrder;
import dev.seckill.ordering.order.ChangeOrder;
import dev.seckill.ordering.order.RedeemVoucher;
import dev.seckill.ordering.payment.Refunds;
import java.util.Optional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Anybody's orders, for the shop's support desk and its tills. */
@RestController
@RequestMapping("/api/v1/admin")
@CalledBy(Caller.Kind.OPERATOR)
class SupportRoutes {
    private static final int REASON_MAX = 255;

    private final FindOrders find;
    private final CancelOrder cancelOrder;
    private final Refunds refunds;
    private final RedeemVoucher redeemVoucher;

    SupportRoutes(FindOrders find, CancelOrder cancelOrder, Refunds refunds, RedeemVoucher redeemVoucher) {
        this.find = find;
        this.cancelOrder = cancelOrder;
        this.refunds = refunds;
        this.redeemVoucher = redeemVoucher;
    }

    @GetMapping("/orders/{id}")
    OrderView read(Caller operator, @PathVariable String id) {
        return OrderView.of(find.written(operator.lane(), orderId(id)).orElseThrow(ChangeOrder::notFound), operator);
    }

    @GetMapping("/orders")
    Page<OrderView> ofBuyer(Caller operator, @RequestParam Optional<String> buyerId, PageRequest page) {
        String buyer = buyerId.filter(id -> !id.isEmpty())
                .orElseThrow(() -> Problem.invalid("buyerId", "is required").raise());
        return find.ofBuyer(operator.lane(), buyer, page).map(order -> OrderView.of(order, operator));
    }

    @GetMapping("/sales/{id}/orders")
    Page<OrderView> ofSale(Caller operator, @PathVariable String id, PageRequest page) {
        return find.ofSale(operator.lane(), id, page).map(order -> OrderView.of(order, operator));
    }

    @PostMapping("/orders/{id}/cancel")
    OrderView cancel(Caller operator, @PathVariable String id, JsonBody body) {
        String reason = body.text("reason", REASON_MAX).or("OPERATOR_CANCELLED");
        // Checked, so that one form serves both routes. Units that were never paid for always go back.
        body.flag("restock");
        body.refuseOtherFields();
        return OrderView.of(cancelOrder.cancel(operator, orderId(id), reason), operator);
    }

    @PostMapping("/orders/{id}/refund")
    OrderView refund(Caller operator, @PathVariable String id, JsonBody body) {
        String reason = body.text("reason", REASON_MAX).or("OPERATOR_REFUNDED");
        Boolean restock = body.flag("restock").value();
        body.refuseOtherFields();
        return OrderView.of(refunds.ofOrder(operator, orderId(id), reason, restock), operator);
    }

    @PostMapping("/redemptions")
    OrderView redeem(Caller till, IdempotencyKey key, JsonBody body) {
        String code = body.text("code", 64).required();
        String shopId = body.text("shopId", 128).value();
        body.refuseOtherFields();
        return OrderView.of(redeemVoucher.redeem(till, code, shopId, key), till);
    }

    private static OrderId orderId(String text) {
        return OrderId.parse(text).orElseThrow(ChangeOrder::notFound);
    }
}
