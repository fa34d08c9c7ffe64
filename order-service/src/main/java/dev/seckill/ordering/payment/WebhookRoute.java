package dev.seckill.ordering.payment;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Takes the payment back end's notices. */
@RestController
class WebhookRoute {
    /** The largest whole number that every JSON reader keeps exact. */
    private static final long AMOUNT_MAX = (1L << 53) - 1;

    private final WebhookSignatures signatures;
    private final RecordPayment payments;
    private final Refunds refunds;

    WebhookRoute(WebhookSignatures signatures, RecordPayment payments, Refunds refunds) {
        this.signatures = signatures;
        this.payments = payments;
        this.refunds = refunds;
    }

    /** Fields that we do not know are let through: refusing a notice for one would drop the news of money. */
    @PostMapping("/api/v1/payments/webhook")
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

    static OrderId order(JsonBody notice) {
        return OrderId.parse(notice.text("orderId", 128).required())
                .orElseThrow(() -> Problem.invalid("orderId", "does not have the form of our order ids")
                        .raise());
    }

    private Refund settle(Lane lane, JsonBody notice, Refund.Status status) {
        OrderId order = order(notice);
        return Optional.of(notice.text("refundId", 32).required())
                .filter(refundId -> refundId.matches("[0-9a-zA-Z]+"))
                .flatMap(refundId -> refunds.settle(lane, order, refundId, status))
                .orElseThrow(() -> Problem.invalid("refundId", "is not a refund of that order")
                        .raise());
    }

    private static Payment payment(JsonBody notice) {
        return new Payment(
                order(notice),
                notice.text("paymentId", 128).required(),
                notice.whole("amount", 0, AMOUNT_MAX).required(),
                notice.currency("currency").required(),
                notice.text("method", 64).value());
    }
}
