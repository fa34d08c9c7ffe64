package dev.seckill.launcher.standin;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A payment as a provider keeps it. Amounts are in the provider's own smallest unit.
 *
 * @param refunds in the order in which they were accepted
 */
public record Trade(
        Terms terms,
        String paymentId,
        Status status,
        @Nullable Instant paidAt,
        List<Refund> refunds) {

    public enum Status {
        /** Alipay has given out a QR code that nobody has scanned, and denies that the trade exists. */
        UNSEEN,
        OPEN,
        PAID,
        CLOSED
    }

    /**
     * What the merchant asked for.
     *
     * @param id the merchant's number for the trade
     * @param request the merchant's parameters, by which a repeat is told from another request with the same number
     */
    public record Terms(
            String provider,
            String id,
            long amount,
            String currency,
            String subject,
            Instant deadline,
            String notifyUrl,
            String returnUrl,
            Map<String, String> request) {}

    /**
     * Money that is given back.
     *
     * @param key the merchant's number for it
     */
    public record Refund(String id, String key, long amount, RefundStatus status, Instant createdAt) {}

    public enum RefundStatus {
        PENDING,
        SUCCEEDED,
        FAILED
    }

    public String id() {
        return terms.id();
    }

    /** Returns the total of the refunds that have not failed. */
    public long refunded() {
        return refunds.stream()
                .filter(refund -> refund.status() != RefundStatus.FAILED)
                .mapToLong(Refund::amount)
                .sum();
    }

    boolean isPayable() {
        return (status == Status.UNSEEN || status == Status.OPEN)
                && Instant.now().isBefore(terms.deadline());
    }

    boolean isPaid() {
        return status == Status.PAID;
    }

    Optional<Refund> refund(String idOrKey) {
        return refunds.stream()
                .filter(refund -> refund.id().equals(idOrKey) || refund.key().equals(idOrKey))
                .findFirst();
    }

    /** Every stand-in keeps 0.6% of a payment. */
    long fee() {
        return (terms.amount() * 6 + 500) / 1000;
    }

    Trade with(Status next) {
        return new Trade(terms, paymentId, next, next == Status.PAID ? Instant.now() : paidAt, refunds);
    }

    Trade with(Refund changed) {
        Map<String, Refund> byId = new LinkedHashMap<>();
        Stream.concat(refunds.stream(), Stream.of(changed)).forEach(refund -> byId.put(refund.id(), refund));
        return new Trade(terms, paymentId, status, paidAt, List.copyOf(byId.values()));
    }
}
