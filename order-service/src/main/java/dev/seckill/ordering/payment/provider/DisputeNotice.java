package dev.seckill.ordering.payment.provider;

/** The buyer has asked their bank for the money back, or that dispute has been decided. */
public record DisputeNotice(String paymentId, Dispute state) implements Notice {}
