package dev.seckill.selling.sale;

/** The few columns of a sale that are needed to decide whether it must be reconciled. */
public record SaleVersion(String id, long version, int shardDatabase) {}
