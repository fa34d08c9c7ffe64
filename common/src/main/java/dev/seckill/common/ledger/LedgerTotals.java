package dev.seckill.common.ledger;

/** Units by status, summed over a sale's orders, and its counters at the same moment. */
public record LedgerTotals(LedgerCounters counters, int pendingPayment, int sold) {}
