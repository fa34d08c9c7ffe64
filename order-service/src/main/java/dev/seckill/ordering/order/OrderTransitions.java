package dev.seckill.ordering.order;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.ordering.payment.provider.Dispute;
import java.util.Optional;

/**
 * Says what each request does to an order in each status. No switch has a default, so a new status fails to compile here. A
 * method throws the problem to answer if the status does not allow the request.
 */
public final class OrderTransitions {
    private OrderTransitions() {}

    /** Returns false if the order is already cancelled, which makes the request safe to repeat. */
    static boolean cancels(OrderStatus status) {
        return switch (status) {
            case PENDING_PAYMENT -> true;
            case CANCELLED -> false;
            case PAID -> throw cannotBe(status, "cancelled, only refunded");
            case QUEUED, REDEEMED, REFUNDING, REFUNDED, EXPIRED, REJECTED -> throw cannotBe(status, "cancelled");
        };
    }

    /** Returns false if the refund has already begun, which makes the request safe to repeat. */
    public static boolean beginsRefund(OrderStatus status) {
        return switch (status) {
            case PAID -> true;
            case REFUNDING, REFUNDED -> false;
            case QUEUED, PENDING_PAYMENT, REDEEMED, CANCELLED, EXPIRED, REJECTED -> throw cannotBe(status, "refunded");
        };
    }

    public static void requireRedeemable(OrderStatus status) {
        String refused = switch (status) {
            case PAID -> null;
            case REDEEMED -> "redeemed again";
            case QUEUED, PENDING_PAYMENT, REFUNDING, REFUNDED, CANCELLED, EXPIRED, REJECTED -> "redeemed";
        };
        if (refused != null) {
            throw cannotBe(status, refused);
        }
    }

    /** Returns false if the order is paid and not redeemed, which makes the request safe to repeat. */
    public static boolean undoesRedemption(OrderStatus status) {
        return switch (status) {
            case REDEEMED -> true;
            case PAID -> false;
            case QUEUED, PENDING_PAYMENT, REFUNDING, REFUNDED, CANCELLED, EXPIRED, REJECTED ->
                throw cannotBe(status, "unredeemed");
        };
    }

    /** A payment is never refused. Returns why it must be refunded, or nothing if the order can take it. */
    public static Optional<String> refundReasonOfPayment(OrderStatus status) {
        return switch (status) {
            case QUEUED, PENDING_PAYMENT -> Optional.empty();
            case PAID, REDEEMED -> Optional.of("ALREADY_PAID");
            case REFUNDING, REFUNDED, CANCELLED, EXPIRED, REJECTED -> Optional.of("ORDER_" + status);
        };
    }

    /** The bank holds the money of a payment whose dispute is open, and has given it back if the dispute is lost. */
    public static void requireUndisputed(Order order, String changed) {
        Dispute dispute = order.details().dispute();
        if (dispute != null && dispute != Dispute.WON) {
            throw Problem.of(ErrorCode.WRONG_STATE, "The order's payment is disputed, so it cannot be " + changed + ".")
                    .toException();
        }
    }

    public static void requireUnpaid(OrderStatus status, String changed) {
        if (status != OrderStatus.PENDING_PAYMENT) {
            throw cannotBe(status, changed);
        }
    }

    private static ProblemException cannotBe(OrderStatus status, String changed) {
        return Problem.of(ErrorCode.WRONG_STATE, "The order is " + status + ", so it cannot be " + changed + ".")
                .toException();
    }
}
