package dev.seckill.ordering.payment.provider;

import org.jspecify.annotations.Nullable;

/** How a refund stands at its provider. */
public record RefundResult(
        Stage stage,
        @Nullable String providerRefundId,
        @Nullable String error) {

    /** The refund under one key only ever moves down this list, so notices may arrive in any order. */
    public enum Stage {
        PENDING,
        /** It cannot go on for now, for example because the shop's balance is too low. */
        BLOCKED,
        SUCCEEDED,
        /** It has failed for good. A bank can send a refund back weeks after it seemed to have succeeded. */
        FAILED
    }
}
