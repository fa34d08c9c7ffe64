package dev.seckill.ordering.payment;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.payment.provider.RefundNotice;
import dev.seckill.ordering.payment.provider.RefundRequest;
import dev.seckill.ordering.payment.provider.RefundResult;
import dev.seckill.ordering.payment.provider.RefundResult.Stage;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Records what has become of refunds. Reports may repeat, and may come in any order. */
@Service
public class RefundNoticeService {

    /** A refund that has failed for good is tried under this many more keys before it waits for an operator. */
    private static final int RETRIES_MAX = 2;

    private static final Duration BEFORE_NEXT_CALL = Duration.ofSeconds(5);

    private final OrderDatabases databases;
    private final PaymentLocks locks;
    private final RefundLedger ledger;
    private final OrderStatusService statuses;
    private final OrderMapper orderMapper;
    private final RefundMapper refundMapper;
    private final Clock clock;

    RefundNoticeService(
            OrderDatabases databases,
            PaymentLocks locks,
            RefundLedger ledger,
            OrderStatusService statuses,
            OrderMapper orderMapper,
            RefundMapper refundMapper,
            Clock clock) {
        this.databases = databases;
        this.locks = locks;
        this.ledger = ledger;
        this.statuses = statuses;
        this.orderMapper = orderMapper;
        this.refundMapper = refundMapper;
        this.clock = clock;
    }

    /** Records a provider's notice, or its answer to a call. One about a key that has since been replaced is ignored. */
    public void record(Lane lane, OrderId order, RefundNotice notice) {
        locks.holding(Workload.PAYMENTS, lane, order, notice.paymentId(), payment -> {
            Optional<Refund> own = ledger.of(payment).stream()
                    .filter(refund -> notice.key().startsWith(refund.refundId()))
                    .findFirst();
            if (own.isPresent()) {
                RefundProgress progress = refundMapper.progress(own.get().refundId());
                if (progress.key().equals(notice.key())) {
                    advance(payment, progress, notice.result(), true);
                }
            } else if (notice.amount() != null) {
                recordBegunAtProvider(payment, notice.amount(), notice.result());
            }
            return payment;
        });
    }

    /** Records what the shop's back end says of a refund that it was asked for. */
    Refund settle(Lane lane, OrderId order, String refundId, Refund.Status status, @Nullable Long amount) {
        Refund named = Optional.of(refundId)
                .filter(RefundRequest::isOwnKey)
                .flatMap(id -> databases.read(
                        Workload.PAYMENTS, databases.databaseForPayments(lane, order), () -> refundMapper.find(id)))
                .filter(refund -> refund.orderId().equals(order.value()))
                .orElseThrow(() -> Problem.invalid("refundId", "is not a refund of that order")
                        .toException());
        return locks.holding(Workload.PAYMENTS, lane, order, named.paymentId(), payment -> {
            if (amount != null) {
                requireAmount(refundMapper.find(refundId).orElseThrow(), amount);
            }
            refundMapper.settle(refundId, status, clock.instant());
            ledger.updateOrder(payment, clock.instant());
            return refundMapper.find(refundId).orElseThrow();
        });
    }

    /** Records what the shop's back end says of a refund that was made without Seckill. */
    Refund begunAtProvider(Lane lane, OrderId order, String paymentId, long amount, RefundResult result) {
        return locks.holding(Workload.PAYMENTS, lane, order, paymentId, payment -> {
            Refund.withKey(ledger.of(payment), requestKeyOf(result)).ifPresent(known -> requireAmount(known, amount));
            return recordBegunAtProvider(payment, amount, result)
                    .flatMap(refundMapper::find)
                    .orElseThrow(() -> Problem.invalid("amount", "is more than is left of the payment")
                            .toException());
        });
    }

    /** Returns the refund's id, or nothing if the payment has no room for it. */
    @CanIgnoreReturnValue
    private Optional<String> recordBegunAtProvider(RecordedPayment payment, long amount, RefundResult result) {
        Instant now = clock.instant();
        List<Refund> earlier = ledger.of(payment);
        Optional<Refund> known = Refund.withKey(earlier, requestKeyOf(result));
        long left = payment.amount() - Refund.total(earlier) - amount;
        if (known.isEmpty() && left < 0 && (result.stage() == Stage.FAILED || !reduceOwed(earlier, -left, now))) {
            return Optional.empty();
        }
        Refund refund = known.orElseGet(() -> ledger.addBegunAtProvider(payment, amount, requestKeyOf(result), now));
        if (known.isEmpty() && left > 0 && payment.outcome() == PaymentOutcome.UNMATCHED) {
            // A payment with a refund no longer waits for its order, so the rest of it is owed too.
            ledger.open(payment, left, null, Refund.WHOLE, "UNMATCHED", now);
        }
        RefundProgress progress = refundMapper.progress(refund.refundId());
        if (progress.retries() == 0) {
            advance(payment, progress, result, false);
        }
        return Optional.of(refund.refundId());
    }

    /** Money that was owed and has now been refunded at the provider is no longer owed. Returns false if less than that was owed. */
    private boolean reduceOwed(List<Refund> refunds, long excess, Instant now) {
        // The provider cannot have accepted the refunds that no longer fit, so those that it has not accepted go first.
        List<Refund> owed = refunds.stream()
                .filter(refund -> !refund.hasSucceeded())
                .sorted(Comparator.comparing((Refund refund) -> refund.status() != Refund.Status.FAILED)
                        .thenComparing(refund -> refund.providerRefundId() != null))
                .toList();
        if (Refund.total(owed) < excess) {
            return false;
        }
        long rest = excess;
        for (Refund refund : owed) {
            long taken = Math.min(rest, refund.amount());
            if (taken > 0) {
                refundMapper.reduce(refund.refundId(), refund.amount() - taken, now);
            }
            rest -= taken;
        }
        return true;
    }

    private void advance(RecordedPayment payment, RefundProgress progress, RefundResult result, boolean isOwnKey) {
        Stage before = progress.providerStage();
        boolean settledByShop = progress.status() == Refund.Status.SUCCEEDED && before != Stage.SUCCEEDED;
        if (settledByShop || (before != null && before.compareTo(result.stage()) >= 0)) {
            return;
        }
        Refund.Status status = switch (result.stage()) {
            case PENDING -> Refund.Status.DUE;
            case SUCCEEDED -> Refund.Status.SUCCEEDED;
            case BLOCKED, FAILED -> Refund.Status.FAILED;
        };
        boolean callsAgain = isOwnKey
                && result.stage() != Stage.SUCCEEDED
                && (result.stage() != Stage.FAILED || progress.retries() < RETRIES_MAX);
        Instant now = clock.instant();
        refundMapper.advance(progress.id(), result, status, now, callsAgain ? now.plus(BEFORE_NEXT_CALL) : null);
        if (ledger.updateOrder(payment, now)) {
            Order order = orderMapper.selectById(payment.orderId());
            SaleRow sale = statuses.saleOf(order);
            if (sale.voucher()) {
                statuses.restock(sale, order, now);
            }
        }
    }

    private static void requireAmount(Refund refund, long amount) {
        if (amount != refund.amount()) {
            throw Problem.invalid("amount", "differs from the refund's, which is " + refund.amount())
                    .toException();
        }
    }

    private static String requestKeyOf(RefundResult result) {
        return "p:" + result.providerRefundId();
    }
}
