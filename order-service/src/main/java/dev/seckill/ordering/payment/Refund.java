package dev.seckill.ordering.payment;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Money that the shop owes back, or has given back. The refunds of a payment never add up to more than it.
 *
 * @param quantity the units that it is for, if it was asked for by units
 * @param provider the adapter that makes it, which is null if the shop's payment back end does
 * @param requestKey tells the refunds of one payment apart, and so makes a repeated request harmless
 * @param ofPurchase whether its payment paid for the order, as opposed to a late or a second one
 */
public record Refund(
        String refundId,
        String orderId,
        String saleId,
        String paymentId,
        long amount,
        String currency,
        String reason,
        Status status,
        Instant createdAt,
        @Nullable Instant settledAt,
        @Nullable Integer quantity,
        @Nullable String provider,
        @Nullable String providerRefundId,
        @Nullable String lastError,
        @JsonIgnore String requestKey,
        @JsonIgnore boolean ofPurchase) {

    /** The request key of the refund of all that is left. */
    static final String WHOLE = "";

    public enum Status {
        DUE,
        SUCCEEDED,
        /** The refund failed, and the money is still owed. A later success settles it. */
        FAILED
    }

    public static long total(List<Refund> refunds, Predicate<Refund> counts) {
        return refunds.stream().filter(counts).mapToLong(Refund::amount).sum();
    }

    public static long total(List<Refund> refunds) {
        return total(refunds, refund -> true);
    }

    public static int units(List<Refund> refunds) {
        return refunds.stream()
                .map(Refund::quantity)
                .filter(Objects::nonNull)
                .mapToInt(Integer::intValue)
                .sum();
    }

    boolean hasSucceeded() {
        return status == Status.SUCCEEDED;
    }

    static Optional<Refund> withKey(List<Refund> refunds, String requestKey) {
        return refunds.stream()
                .filter(refund -> refund.requestKey.equals(requestKey))
                .findFirst();
    }
}
