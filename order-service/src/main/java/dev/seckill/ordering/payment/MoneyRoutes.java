package dev.seckill.ordering.payment;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.ledger.SaleDirectory;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The money that needs an operator's eye. */
@RestController
@RequestMapping("/api/v1/admin")
@CalledBy(Caller.Kind.OPERATOR)
class MoneyRoutes {
    private final SaleDirectory sales;
    private final Shards shards;
    private final Refunds refunds;

    MoneyRoutes(SaleDirectory sales, Shards shards, Refunds refunds) {
        this.sales = sales;
        this.shards = shards;
        this.refunds = refunds;
    }

    @GetMapping("/sales/{id}/refunds")
    Page<Refund> refundsOfSale(Lane lane, @PathVariable String id, PageRequest page) {
        return page.pageOf(
                shards.read(
                        DatabaseId.of(sales.find(lane, id)),
                        tx -> tx.rows(RefundRows.class).ofSale(id, page.after(), page.rowsToFetch())),
                Refund::refundId);
    }

    @GetMapping("/refunds/owed")
    Page<Refund> owed(Lane lane, PageRequest page) {
        return page.newestFirst(
                shards.readAll(lane, tx -> tx.rows(RefundRows.class).owed(page.before(), page.rowsToFetch())),
                Refund::refundId);
    }

    @GetMapping("/payments/unmatched")
    Page<RecordedPayment> unmatched(Lane lane, PageRequest page) {
        return page.newestFirst(
                shards.readAll(lane, tx -> tx.rows(PaymentRows.class).unmatched(page.before(), page.rowsToFetch())),
                RecordedPayment::id);
    }

    @PostMapping("/payments/unmatched/refund")
    Refund refundUnmatched(Caller operator, JsonBody body) {
        OrderId order = WebhookRoute.order(body);
        String paymentId = body.text("paymentId", 128).required();
        String reason = body.text("reason", 255).or("UNMATCHED");
        body.refuseOtherFields();
        return refunds.ofUnmatched(operator, order, paymentId, reason);
    }
}
