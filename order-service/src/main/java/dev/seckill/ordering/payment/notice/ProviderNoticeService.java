package dev.seckill.ordering.payment.notice;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.ordering.payment.DisputeService;
import dev.seckill.ordering.payment.Payment;
import dev.seckill.ordering.payment.PaymentMapper;
import dev.seckill.ordering.payment.PaymentService;
import dev.seckill.ordering.payment.RecordedPayment;
import dev.seckill.ordering.payment.RefundNoticeService;
import dev.seckill.ordering.payment.attempt.AttemptMapper;
import dev.seckill.ordering.payment.attempt.PaymentAttempt;
import dev.seckill.ordering.payment.provider.Charge;
import dev.seckill.ordering.payment.provider.DisputeNotice;
import dev.seckill.ordering.payment.provider.Notice;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.payment.provider.RefundNotice;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Service;

/** Takes what a provider reports, in a notice or in answer to a query, to the same ledger steps as the webhook's notices. */
@Service
public class ProviderNoticeService {

    private final OrderDatabases databases;
    private final PaymentService payments;
    private final RefundNoticeService refunds;
    private final DisputeService disputes;
    private final AttemptMapper attemptMapper;
    private final PaymentMapper paymentMapper;

    ProviderNoticeService(
            OrderDatabases databases,
            PaymentService payments,
            RefundNoticeService refunds,
            DisputeService disputes,
            AttemptMapper attemptMapper,
            PaymentMapper paymentMapper) {
        this.databases = databases;
        this.payments = payments;
        this.refunds = refunds;
        this.disputes = disputes;
        this.attemptMapper = attemptMapper;
        this.paymentMapper = paymentMapper;
    }

    /** Returns once the notice is committed. One about the merchant's other business is ignored. */
    public void record(Lane lane, PaymentProvider provider, Notice notice) {
        switch (notice) {
            case Charge charge ->
                OrderId.parse(charge.attemptId())
                        .ifPresent(attemptId -> recordCharge(lane, provider.name(), attemptId, charge));
            case RefundNotice refund ->
                orderOf(lane, provider, refund.paymentId()).ifPresent(order -> refunds.record(lane, order, refund));
            case DisputeNotice dispute ->
                orderOf(lane, provider, dispute.paymentId())
                        .ifPresent(order -> disputes.record(lane, order, dispute.paymentId(), dispute.state()));
        }
    }

    private void recordCharge(Lane lane, String provider, OrderId attemptId, Charge charge) {
        DatabaseId database = databases.databaseForPayments(lane, attemptId);
        // A restored backup may lack the attempt. Its money is then kept as unmatched, under the attempt's id.
        OrderId order = databases
                .read(Workload.PAYMENTS, database, () -> attemptMapper.find(attemptId.value()))
                .map(attempt -> new OrderId(attempt.orderId()))
                .orElse(attemptId);
        var payment = new Payment(
                order,
                charge.paymentId(),
                charge.amount(),
                charge.currency(),
                provider,
                provider,
                charge.paidAt(),
                null);
        var unused = payments.record(lane, List.of(payment)).apply(payment);
        databases.write(
                Workload.PAYMENTS,
                database,
                () -> attemptMapper.setStatus(attemptId.value(), PaymentAttempt.Status.PAID, null));
    }

    /** News of a refund or a dispute can overtake that of its payment, which is then fetched and recorded first. */
    private Optional<OrderId> orderOf(Lane lane, PaymentProvider provider, String paymentId) {
        if (paymentId.isEmpty()) {
            return Optional.empty();
        }
        Supplier<Optional<RecordedPayment>> recorded = () -> databases.search(
                Workload.PAYMENTS, lane, () -> paymentMapper.findAtProvider(provider.name(), paymentId));
        return recorded.get()
                .or(() -> provider.findCharge(paymentId).flatMap(charge -> {
                    record(lane, provider, charge);
                    return recorded.get();
                }))
                .map(payment -> new OrderId(payment.orderId()));
    }
}
