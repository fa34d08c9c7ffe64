package dev.seckill.ordering.payment;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.order.ClientReply;
import dev.seckill.common.order.WebhookNotice;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.ProblemExceptionHandler;
import dev.seckill.ordering.payment.provider.Dispute;
import dev.seckill.ordering.payment.provider.RefundResult;
import dev.seckill.ordering.trace.OrderTraces;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Receives the payment back end's webhook notices. */
@RestController
class WebhookController {
    /** The largest whole number that every JSON reader keeps exact. */
    static final long AMOUNT_MAX = (1L << 53) - 1;

    private final WebhookVerifier signatures;
    private final PaymentService payments;
    private final RefundNoticeService refunds;
    private final DisputeService disputes;
    private final OrderTraces traces;

    WebhookController(
            WebhookVerifier signatures,
            PaymentService payments,
            RefundNoticeService refunds,
            DisputeService disputes,
            OrderTraces traces) {
        this.disputes = disputes;
        this.traces = traces;
        this.signatures = signatures;
        this.payments = payments;
        this.refunds = refunds;
    }

    /** Serves gateways of an earlier release, which did not batch notices. */
    @PostMapping("/api/v1/payments/webhook")
    @CalledBy(Caller.Kind.PAYMENTS)
    Object webhook(Lane lane, @RequestHeader HttpHeaders headers, byte[] body) {
        var notice = new WebhookNotice(Maps.toMap(WebhookNotice.HEADERS, headers::getOrEmpty), body, null);
        return start(lane, List.of(notice), (index, verified) -> {}).getFirst().get();
    }

    @PostMapping(WebhookNotice.Batch.PATH)
    @CalledBy(Caller.Kind.SERVICE)
    ClientReply.Batch webhooks(Lane lane, @RequestBody WebhookNotice.Batch batch) {
        try (OrderTraces.Batch traced = traces.batch("record the notice", SpanKind.SERVER)) {
            Map<Integer, Span> spans = new HashMap<>();
            ClientReply.Batch replies = ProblemExceptionHandler.answerEach(
                    start(
                            lane,
                            batch.notices(),
                            (index, verified) -> spans.put(
                                    index,
                                    traced.add(
                                            batch.notices().get(index).trace(),
                                            () -> order(verified).value()))),
                    answer -> ClientReply.ok(answer.get()));
            spans.forEach((index, span) -> {
                if (replies.replies().get(index).status() != 200) {
                    traced.drop(span);
                }
            });
            traced.end();
            return replies;
        }
    }

    /**
     * Returns a supplier of each notice's answer. Unknown fields are ignored, because rejecting a notice for one would
     * lose the record of a payment or refund.
     */
    private List<Supplier<?>> start(Lane lane, List<WebhookNotice> notices, BiConsumer<Integer, JsonBody> onVerified) {
        List<Payment> paid = new ArrayList<>();
        Supplier<Function<Payment, Receipt>> receipts = Suppliers.memoize(() -> payments.record(lane, paid));
        List<Supplier<?>> answers = new ArrayList<>();
        for (WebhookNotice sent : notices) {
            try {
                signatures.verify(lane, sent);
                JsonBody notice = JsonBody.parse(sent.body());
                onVerified.accept(answers.size(), notice);
                answers.add(
                        switch (notice.text("type", 64).required()) {
                            case "payment.succeeded" -> {
                                Payment payment = payment(notice);
                                paid.add(payment);
                                yield () -> receipts.get().apply(payment);
                            }
                            case "refund.succeeded" ->
                                ParallelGroups.start(() -> settle(lane, notice, Refund.Status.SUCCEEDED));
                            case "refund.failed" ->
                                ParallelGroups.start(() -> settle(lane, notice, Refund.Status.FAILED));
                            case "payment.disputed" -> ParallelGroups.start(() -> dispute(lane, notice));
                            default ->
                                throw Problem.invalid(
                                                "type",
                                                "must be payment.succeeded, payment.disputed, refund.succeeded or refund.failed")
                                        .toException();
                        });
            } catch (ProblemException refused) {
                answers.add(() -> {
                    throw refused;
                });
            }
        }
        return answers;
    }

    static OrderId order(JsonBody notice) {
        return OrderId.parse(notice.text("orderId", 128).required())
                .orElseThrow(() -> Problem.invalid("orderId", "does not have the form of our order ids")
                        .toException());
    }

    private Refund settle(Lane lane, JsonBody notice, Refund.Status status) {
        OrderId order = order(notice);
        JsonBody.Field<String> refundId = notice.text("refundId", 32);
        JsonBody.Field<Long> amount = notice.whole("amount", 0, AMOUNT_MAX);
        if (refundId.value() != null || !notice.names().contains("providerRefundId")) {
            return refunds.settle(lane, order, refundId.required(), status, amount.value());
        }
        var result = new RefundResult(
                status == Refund.Status.SUCCEEDED ? RefundResult.Stage.SUCCEEDED : RefundResult.Stage.FAILED,
                notice.text("providerRefundId", 128).required(),
                null);
        return refunds.begunAtProvider(
                lane,
                order,
                notice.text("paymentId", 128).required(),
                notice.whole("amount", 1, AMOUNT_MAX).required(),
                result);
    }

    private Map<String, Dispute> dispute(Lane lane, JsonBody notice) {
        Dispute state = notice.choice("state", Dispute.class).or(Dispute.OPEN);
        return Map.of(
                "dispute",
                disputes.record(
                        lane, order(notice), notice.text("paymentId", 128).required(), state));
    }

    private static Payment payment(JsonBody notice) {
        return new Payment(
                order(notice),
                notice.text("paymentId", 128).required(),
                notice.whole("amount", 0, AMOUNT_MAX).required(),
                notice.currency("currency").required(),
                notice.text("method", 64).value(),
                null,
                ifValid(() -> notice.time("paidAt")),
                ifValid(() -> notice.whole("fee", 0, AMOUNT_MAX)));
    }

    /** A payment is worth more than its time or its fee, so one of those in another form is left out. */
    private static <T> @Nullable T ifValid(Supplier<JsonBody.Field<T>> field) {
        try {
            return field.get().value();
        } catch (ProblemException e) {
            return null;
        }
    }
}
