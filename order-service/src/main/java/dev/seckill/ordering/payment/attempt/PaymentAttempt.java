package dev.seckill.ordering.payment.attempt;

import com.google.common.collect.Comparators;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.RandomText;
import dev.seckill.ordering.payment.provider.PaymentRef;
import dev.seckill.ordering.payment.provider.PaymentRequest;
import dev.seckill.ordering.payment.provider.StartedPayment;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A buyer's try at paying an order through a provider.
 *
 * @param id the merchant's order number at the provider. It starts like its order's id, and so names the same database.
 * @param started null until the provider has answered
 * @param payBy the end of the order's window; once it is started, the time until which it can be paid
 * @param latestPayBy the end of the window if the buyer waits for the provider for as long as is allowed
 */
public record PaymentAttempt(
        String id,
        String orderId,
        String saleId,
        String provider,
        String channel,
        long amount,
        String currency,
        PaymentRequest.Options options,
        @Nullable StartedPayment started,
        Status status,
        Instant createdAt,
        Instant payBy,
        Instant latestPayBy,
        int calls) {

    private static final int RANDOM_CHARACTERS = 12;

    public enum Status {
        OPEN,
        /** The provider is to be asked whether it was paid, and to close it if not. The order's expiry waits for that. */
        CLOSING,
        /** It is unpaid but could not be closed, so the provider is asked again until it can no longer be paid. */
        WATCHED,
        PAID,
        CLOSED
    }

    /** The id is in lower case, because not every provider tells the cases apart. */
    public static String nextId(String orderId) {
        return orderId.substring(0, OrderId.LENGTH - RANDOM_CHARACTERS) + RandomText.lowerCase(RANDOM_CHARACTERS);
    }

    /** Returns the request to start it now. The whole seconds for which the buyer has waited are added to their window. */
    public PaymentRequest requestAt(Instant now) {
        Instant extended =
                payBy.plusSeconds(Math.max(0, Duration.between(createdAt, now).toSeconds()));
        return new PaymentRequest(
                id,
                orderId,
                channel,
                amount,
                currency,
                options,
                createdAt,
                Comparators.min(extended, latestPayBy),
                latestPayBy);
    }

    public PaymentRef ref() {
        return new PaymentRef(id, started == null ? null : started.reference(), started == null ? latestPayBy : payBy);
    }
}
