package dev.seckill.common.sale;

import org.jspecify.annotations.Nullable;

/**
 * How a sale is presented to buyers.
 *
 * @param shopId the branch that redeems a voucher, or null if any branch may
 */
public record Display(
        String title,
        @Nullable String subtitle,
        @Nullable String rules,
        @Nullable String imageUrl,
        @Nullable String shopId) {}
