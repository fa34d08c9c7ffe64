package dev.seckill.common.sale;

import org.jspecify.annotations.Nullable;

/** A sale's prices for one unit, in the currency's minor unit. Only a voucher has a face value. */
public record Pricing(
        long price, @Nullable Long listPrice, @Nullable Long faceValue, String currency) {}
