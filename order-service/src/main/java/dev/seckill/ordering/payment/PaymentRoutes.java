package dev.seckill.ordering.payment;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.time.Now;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.ledger.SaleDirectory;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The payment back end's webhook, and the operator's list of refunds. */
@RestController
@RequestMapping("/api/v1")
class PaymentRoutes {
    /** The largest whole number that every JSON reader keeps exact. */
    private static final long AMOUNT_MAX = (1L << 53) - 1;

    private final WebhookSignatures signatures;
    private final RecordPayment payments;
    private final SaleDirectory sales;
    private final Shards shards;

    PaymentRoutes(WebhookSignatures signatures, RecordPayment payments, SaleDirectory sales, Shards shards) {
        this.signatures = signatures;
        this.payments = payments;
        this.sales = sales;
        this.shards = shards;
    }

    /** Fields that we do not know are let through: refusing a notice for one would drop the news of money. */
    @PostMapping("/payments/webhook")
    @CalledBy(Caller.Kind.PAYMENTS)
    Object webhook(Lane lane, @RequestHeader HttpHeaders headers, byte[] body) {
        signatures.verify(lane, headers, body);
        JsonBody notice = JsonBody.parse(body);
        return switch (notice.text("type", 64).required()) {
            case "payment.succeeded" -> payments.record(lane, payment(notice));
            case "refund.succeeded" -> settle(lane, notice, Refund.Status.SUCCEEDED);
            case "refund.failed" -> settle(lane, notice, Refund.Status.FAILED);
            default ->
                throw Problem.invalid("type", "must be payment.succeeded, refund.succeeded or refund.failed")
                        .raise();
        };
    }

    @GetMapping("/admin/sales/{id}/refunds")
    @CalledBy(Caller.Kind.OPERATOR)
    Page<Refund> refunds(Lane lane, @PathVariable String id, PageRequest page) {
        String after = requireNonNullElse(page.cursor(), "");
        return page.pageOf(
                shards.read(
                        DatabaseId.of(sales.find(lane, id)),
                        tx -> tx.rows(PaymentRows.class).refundsOf(id, after, page.rowsToFetch())),
                Refund::refundId);
    }

    private Refund settle(Lane lane, JsonBody notice, Refund.Status status) {
        OrderId order = order(notice);
        String refundId = notice.text("refundId", 32).required();
        DatabaseId database = DatabaseId.of(lane, order);
        Optional<Refund> refund = !shards.has(database) || !refundId.matches("[0-9a-zA-Z]+")
                ? Optional.empty()
                : shards.write(database, tx -> {
                    PaymentRows rows = tx.rows(PaymentRows.class);
                    rows.settle(order.value(), refundId, status, Now.instant());
                    return rows.findRefund(order.value(), refundId);
                });
        return refund.orElseThrow(() ->
                Problem.invalid("refundId", "is not a refund of that order").raise());
    }

    private static Payment payment(JsonBody notice) {
        return new Payment(
                order(notice),
                notice.text("paymentId", 128).required(),
                notice.whole("amount", 0, AMOUNT_MAX).required(),
                notice.currency("currency").required(),
                notice.text("method", 64).value());
    }

    private static OrderId order(JsonBody notice) {
        return OrderId.parse(notice.text("orderId", 128).required())
                .orElseThrow(() -> Problem.invalid("orderId", "does not have the form of our order ids")
                        .raise());
    }
}
