package dev.seckill.common.sale;

/** How many of a sale's claims the gateways let through, over all gateways together. */
public record ClaimRate(int maxClaimsPerSecond, int burst) {}
