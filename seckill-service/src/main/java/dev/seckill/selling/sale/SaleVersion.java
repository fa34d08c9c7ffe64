package dev.seckill.selling.sale;

/** Enough of a sale to tell whether it needs a look. */
public record SaleVersion(String id, long version, int shardDatabase) {}
