package dev.seckill.ordering.payment.provider;

/** Something that a provider has reported. */
public sealed interface Notice permits Charge, RefundNotice, DisputeNotice {}
