package dev.seckill.selling.reconcile;

import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.scheduling.PerLaneTask;
import dev.seckill.selling.sale.SaleService;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * Sends the ledger the titles that release 0.1.0 did not store there. The reconciler cannot do it, because it leaves closed
 * sales alone. This keeps running, since an instance of that release may still add or edit a sale during an upgrade.
 */
@Component
class LedgerTitleTask implements PerLaneTask {
    private final SaleService sales;
    private final LedgerApi ledger;

    LedgerTitleTask(SaleService sales, LedgerApi ledger) {
        this.sales = sales;
        this.ledger = ledger;
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(10);
    }

    @Override
    public void run(Lane lane) {
        for (String id : ledger.salesWithoutTitle(lane)) {
            // An unclosed sale is left to the reconciler, which holds its lock and may be purging it.
            sales.find(lane, id)
                    .filter(sale -> sale.closed() && !sale.isPurged())
                    .ifPresent(sale -> ledger.put(sale.forLedger()));
        }
    }
}
