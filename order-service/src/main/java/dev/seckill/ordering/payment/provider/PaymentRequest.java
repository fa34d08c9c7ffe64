package dev.seckill.ordering.payment.provider;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a provider is asked to collect. Every part but {@code payBy} is the same each time that the start of one attempt is tried.
 *
 * @param payBy the end of the order's window, which moves while the buyer waits for the provider
 * @param latestPayBy the latest time that {@code payBy} can reach, for a provider that refuses a retry with another deadline
 */
public record PaymentRequest(
        String attemptId,
        String orderId,
        String channel,
        long amount,
        String currency,
        Options options,
        Instant createdAt,
        Instant payBy,
        Instant latestPayBy) {

    /**
     * The parts that are only passed on to the provider.
     *
     * @param subject what the buyer is told that they pay for
     * @param openId the buyer's id at WeChat, for a payment inside WeChat
     */
    public record Options(
            String subject,
            @Nullable String returnUrl,
            @Nullable String openId,
            String clientAddress) {}
}
