package dev.seckill.common.sale;

import org.jspecify.annotations.Nullable;

/**
 * Who may buy in a sale, and how much.
 *
 * @param waitlist whether buyers can join a line once the sale has sold out. A draw always has one.
 * @param maxQuantity the most units in one order
 * @param allowRebuy whether a buyer whose order was cancelled or has expired may claim again
 */
public record Limits(
        boolean waitlist,
        int maxQuantity,
        boolean onePerBuyer,
        boolean allowRebuy,
        @Nullable String requiredScope) {}
