package dev.seckill.ordering.payment.provider;

import org.jspecify.annotations.Nullable;

/**
 * News of a refund, whether Seckill asked for it or it was begun at the provider.
 *
 * @param key the merchant's number for the refund, which is empty if it has none
 * @param amount may be null if the key is one of Seckill's
 */
public record RefundNotice(
        String paymentId, String key, @Nullable Long amount, RefundResult result) implements Notice {}
