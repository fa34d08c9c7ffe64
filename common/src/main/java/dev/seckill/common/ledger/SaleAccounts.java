package dev.seckill.common.ledger;

import java.util.List;

/** A sale's units and money in the ledger. */
public record SaleAccounts(LedgerTotals totals, List<MoneyTotals> money) {}
