package dev.seckill.ordering.checkout;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.order.OrderTransitions;
import dev.seckill.ordering.payment.attempt.AttemptMapper;
import dev.seckill.ordering.payment.attempt.PaymentAttempt;
import dev.seckill.ordering.payment.provider.Channel;
import dev.seckill.ordering.payment.provider.PaymentProperties;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.payment.provider.PaymentRequest;
import dev.seckill.ordering.payment.provider.ProviderException;
import dev.seckill.ordering.payment.provider.StartedPayment;
import dev.seckill.ordering.sale.SaleRow;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/**
 * Starts payments at providers. The attempt is committed before the provider is called, and its answer afterwards, so no lock is
 * held during the call, and a retry after any failure repeats the same request.
 */
@Service
class CheckoutService {

    private static final Logger log = LoggerFactory.getLogger(CheckoutService.class);
    private static final int ATTEMPTS_MAX = 10;

    /** Each try at a busy provider keeps the order for this long, which covers the call and the wait before the next try. */
    private static final Duration KEPT_FOR_A_RETRY = Duration.ofSeconds(30);

    /** WeChat Pay takes 127 bytes, and a Chinese character has three. */
    private static final int SUBJECT_MAX = 42;

    private final OrderChangeService change;
    private final OrderStatusService statuses;
    private final OrderMapper orderMapper;
    private final AttemptMapper attemptMapper;
    private final Duration queueWait;
    private final Clock clock;

    CheckoutService(
            OrderChangeService change,
            OrderStatusService statuses,
            OrderMapper orderMapper,
            AttemptMapper attemptMapper,
            PaymentProperties settings,
            Clock clock) {
        this.change = change;
        this.statuses = statuses;
        this.orderMapper = orderMapper;
        this.attemptMapper = attemptMapper;
        this.queueWait = settings.queueWait();
        this.clock = clock;
    }

    PaymentAttempt start(Caller buyer, OrderId id, PaymentChoice choice) {
        PaymentAttempt attempt = change.locked(buyer, id, order -> open(order, choice));
        if (attempt.started() != null) {
            return attempt;
        }
        PaymentRequest request = attempt.requestAt(clock.instant());
        StartedPayment started;
        try {
            started = choice.provider().start(request);
        } catch (ProviderException e) {
            if (e.kind() != ProviderException.Kind.BUSY) {
                log.warn("A payment of order {} could not be started. {}", id, e.getMessage());
            }
            if (e.kind() != ProviderException.Kind.REFUSED) {
                throw Problem.of(
                                ErrorCode.UNAVAILABLE,
                                "The provider is busy or does not answer. Try again; the order is kept while you do.")
                        .toException();
            }
            change.locked(buyer, id, order -> abandon(order, attempt));
            throw Problem.wrongState("The provider has refused the payment: " + e.getMessage());
        }
        PaymentAttempt stored = change.locked(buyer, id, order -> store(order, attempt, started, choice.channel()));
        if (stored.status() != PaymentAttempt.Status.OPEN) {
            throw Problem.wrongState("The order has changed while its payment was started. Read it again.");
        }
        return stored;
    }

    private PaymentAttempt open(Order order, PaymentChoice choice) {
        OrderTransitions.requireUnpaid(order.status(), "paid");
        SaleRow sale = statuses.saleOf(order);
        Instant now = clock.instant();
        Optional<PaymentAttempt> earlier = attemptMapper.findOpen(order.id());
        PaymentAttempt attempt = earlier.filter(open -> choice.isSameAs(open)
                        && now.isBefore(open.started() == null ? open.latestPayBy() : open.payBy()))
                .orElseGet(() -> add(sale, order, choice, earlier, now));
        if (attempt.started() == null) {
            orderMapper.postponeExpiry(
                    sale.shardTable(),
                    List.of(order.id()),
                    Comparators.min(now.plus(KEPT_FOR_A_RETRY), attempt.latestPayBy()));
        }
        return attempt;
    }

    private PaymentAttempt add(
            SaleRow sale, Order order, PaymentChoice choice, Optional<PaymentAttempt> earlier, Instant now) {
        requirePayable(sale, order, choice.provider());
        // A buyer who has waited for one provider and turns to another has that time added too.
        Instant payBy = sale.holdExpiry()
                ? now.plusSeconds(sale.paymentWindowSeconds())
                : earlier.filter(open -> open.started() == null)
                        .map(open -> open.requestAt(now).payBy())
                        .orElse(requireNonNull(order.expiresAt()));
        if (!now.isBefore(payBy)) {
            throw Problem.wrongState("The time to pay for the order is over.");
        }
        Instant latest = requireNonNull(order.createdAt())
                .plusSeconds(sale.paymentWindowSeconds())
                .plus(queueWait);
        var options = new PaymentRequest.Options(
                subjectOf(sale), choice.returnUrl(), choice.openId(), choice.clientAddress());
        var attempt = new PaymentAttempt(
                PaymentAttempt.nextId(order.id()),
                order.id(),
                sale.id(),
                choice.provider().name(),
                choice.channel().name(),
                order.amount(),
                order.currency(),
                options,
                null,
                PaymentAttempt.Status.OPEN,
                now,
                payBy,
                Comparators.max(payBy, latest),
                0);
        attemptMapper.beginClosing(List.of(order.id()), now);
        attemptMapper.add(attempt);
        orderMapper.setDetails(order.id(), order.amount(), order.details().withNextAttempt());
        // The attempt is read back, so that its times have the precision that a retry will see.
        return attemptMapper.find(attempt.id()).orElseThrow();
    }

    private PaymentAttempt store(Order order, PaymentAttempt attempt, StartedPayment started, Channel channel) {
        Instant now = clock.instant();
        Instant payBy = attempt.requestAt(now).payBy();
        if (attemptMapper.start(attempt.id(), started, Comparators.min(payBy, now.plus(channel.lifetime()))) == 1) {
            attemptMapper.closeAgain(attempt.id(), now);
            Instant expiresAt = Comparators.max(payBy, requireNonNull(order.expiresAt()));
            orderMapper.setWindow(
                    order.id(),
                    expiresAt,
                    expiresAt.plusSeconds(statuses.saleOf(order).paymentGraceSeconds()));
        }
        return attemptMapper.find(attempt.id()).orElseThrow();
    }

    /** An earlier try that timed out may have reached the provider, so a refused attempt is closed like any other. */
    private Order abandon(Order order, PaymentAttempt attempt) {
        if (attemptMapper
                .findOpen(order.id())
                .filter(open -> open.id().equals(attempt.id()) && open.started() == null)
                .isPresent()) {
            attemptMapper.beginClosing(List.of(order.id()), clock.instant());
        }
        return order;
    }

    private static void requirePayable(SaleRow sale, Order order, PaymentProvider provider) {
        if (!provider.currencies().isEmpty() && !provider.currencies().contains(order.currency())) {
            throw Problem.invalid("provider", "does not take " + order.currency())
                    .toException();
        }
        if (sale.needsDelivery() && order.details().delivery() == null) {
            throw Problem.wrongState("The order needs a delivery address before it can be paid.");
        }
        if (order.details().attempts() >= ATTEMPTS_MAX) {
            throw Problem.wrongState("At most " + ATTEMPTS_MAX + " payments can be started for one order.");
        }
    }

    /** Emoji and control characters are left out, because Alipay and WeChat Pay refuse them. */
    private static String subjectOf(SaleRow sale) {
        String subject = requireNonNullElse(sale.title(), sale.productId())
                .replaceAll("[\\p{Cc}\\x{10000}-\\x{10FFFF}]", " ")
                .strip();
        return subject.isEmpty() ? sale.id() : Ascii.truncate(subject, SUBJECT_MAX, "…");
    }
}
