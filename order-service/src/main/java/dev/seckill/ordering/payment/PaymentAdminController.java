package dev.seckill.ordering.payment;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.sale.SaleDirectory;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The operators' API for the payments and refunds that need their attention. */
@RestController
@RequestMapping("/api/v1/admin")
@CalledBy(Caller.Kind.OPERATOR)
class PaymentAdminController {
    private final SaleDirectory sales;
    private final OrderDatabases databases;
    private final RefundService refunds;
    private final PaymentMapper paymentMapper;
    private final RefundMapper refundMapper;

    PaymentAdminController(
            SaleDirectory sales,
            OrderDatabases databases,
            RefundService refunds,
            PaymentMapper paymentMapper,
            RefundMapper refundMapper) {
        this.sales = sales;
        this.databases = databases;
        this.refunds = refunds;
        this.paymentMapper = paymentMapper;
        this.refundMapper = refundMapper;
    }

    @GetMapping("/sales/{id}/refunds")
    Page<Refund> refundsOfSale(Lane lane, @PathVariable String id, PageRequest page) {
        return page.pageOf(
                databases.read(
                        Workload.OPERATORS,
                        DatabaseId.of(sales.find(Workload.OPERATORS, lane, id)),
                        () -> refundMapper.ofSale(id, page.after(), page.rowsToFetch())),
                Refund::refundId);
    }

    @GetMapping("/refunds/owed")
    Page<Refund> owed(Lane lane, PageRequest page) {
        return page.newestFirst(
                databases.readAll(Workload.OPERATORS, lane, () -> refundMapper.owed(page.before(), page.rowsToFetch())),
                Refund::refundId);
    }

    @GetMapping("/payments/unmatched")
    Page<RecordedPayment> unmatched(Lane lane, PageRequest page) {
        return page.newestFirst(
                databases.readAll(
                        Workload.OPERATORS, lane, () -> paymentMapper.unmatched(page.before(), page.rowsToFetch())),
                RecordedPayment::id);
    }

    @PostMapping("/payments/unmatched/refund")
    Refund refundUnmatched(Caller operator, JsonBody body) {
        OrderId order = WebhookController.order(body);
        String paymentId = body.text("paymentId", 128).required();
        String reason = body.text("reason", 255).or("UNMATCHED");
        body.refuseOtherFields();
        return refunds.ofUnmatched(operator, order, paymentId, reason);
    }

    @PostMapping("/refunds/{id}/retry")
    Refund retry(Caller operator, @PathVariable String id, JsonBody body) {
        body.refuseOtherFields();
        return refunds.retry(operator, id);
    }
}
