package dev.seckill.common.sale;

import java.time.Instant;

/** Lets a buyer whose token has this scope buy from this time, which is before the sale's own start. */
public record EarlyAccess(String scope, Instant startsAt) {}
