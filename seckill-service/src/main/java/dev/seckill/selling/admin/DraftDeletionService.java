package dev.seckill.selling.admin;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.reconcile.Reconciler;
import dev.seckill.selling.relay.QueueDrainer;
import dev.seckill.selling.sale.RehearsalService;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleEditService;
import org.springframework.stereotype.Service;

/** Deletes a draft that nobody has ordered from or is waiting for. */
@Service
class DraftDeletionService {
    private final SaleEditService edits;
    private final RehearsalService rehearsals;
    private final Reconciler reconciler;
    private final QueueDrainer drainer;
    private final LedgerApi ledger;

    DraftDeletionService(
            SaleEditService edits,
            RehearsalService rehearsals,
            Reconciler reconciler,
            QueueDrainer drainer,
            LedgerApi ledger) {
        this.edits = edits;
        this.rehearsals = rehearsals;
        this.reconciler = reconciler;
        this.drainer = drainer;
        this.ledger = ledger;
    }

    void delete(Caller operator, Sale sale) {
        SaleRef ref = sale.ref();
        if (!sale.terms().window().draft()) {
            throw Problem.of(ErrorCode.WRONG_STATE, "Only a draft can be deleted. Unpublish the sale first.")
                    .toException();
        }
        // The sale may have been published a moment ago, so its claims are stopped and written before the orders are
        // counted.
        reconciler.announce(sale);
        drainer.await(ref);
        if (!ledger.holders(ref, 0).isEmpty()
                || !ledger.waiting(ref, "", ClaimAccepted.QUANTITY_MAX, 1).isEmpty()) {
            throw Problem.of(ErrorCode.WRONG_STATE, "The sale has orders or entries, so it can only be ended.")
                    .toException();
        }
        if (ref.lane() == Lane.REAL) {
            // A rehearsal is hidden from strangers only while its draft exists, so it is purged first.
            rehearsals.markPurged(ref.id()).ifPresent(twin -> reconciler.reconcile(twin, Reconciler.Depth.COUNTERS));
        }
        reconciler.announce(edits.delete(operator, sale));
    }
}
