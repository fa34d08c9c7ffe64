package dev.seckill.ordering.order;

/** An amount that the shop adds to an order's total, or takes off it if the amount is negative. */
public record PriceAdjustment(String label, long amount) {}
