package dev.seckill.selling.privacy;

import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.BuyerInSale;
import dev.seckill.common.ledger.BuyerLedgerApi;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.selling.relay.QueueDrainer;
import java.util.List;
import org.springframework.stereotype.Component;

/** Finds the sales in which the ledger knows a buyer. */
@Component
class BuyerLocator {

    private final QueueDrainer drainer;
    private final LedgerApi ledger;
    private final BuyerLedgerApi buyers;

    BuyerLocator(QueueDrainer drainer, LedgerApi ledger, BuyerLedgerApi buyers) {
        this.drainer = drainer;
        this.ledger = ledger;
        this.buyers = buyers;
    }

    /** A real buyer's id may have been used in a rehearsal, whereas a tester may touch nothing real. */
    static List<Lane> lanesOf(Lane caller) {
        return caller == Lane.REAL ? List.of(Lane.REAL, Lane.SHADOW) : List.of(Lane.SHADOW);
    }

    /** It first waits for the queued claims and entries, so that Redis has nothing of the buyer that the ledger lacks. */
    List<BuyerInSale> find(Lane lane, String buyerId) {
        drainer.awaitAll(lane, ledger.databasesUp().size());
        return buyers.sales(new BuyerLedgerApi.Buyer(lane, buyerId));
    }
}
