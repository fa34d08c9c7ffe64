package dev.seckill.selling.blacklist;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.BuyerCancellation;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import dev.seckill.selling.relay.QueueDrainer;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Service;

/** What a ban means for a buyer who is already in a line or has an order. */
@Service
public class BannedBuyerService {
    private final CatalogueDatabase catalogue;
    private final BlacklistMapper mapper;
    private final LedgerApi ledger;
    private final QueueDrainer drainer;
    private final Clock clock;

    BannedBuyerService(
            CatalogueDatabase catalogue, BlacklistMapper mapper, LedgerApi ledger, QueueDrainer drainer, Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.ledger = ledger;
        this.drainer = drainer;
        this.clock = clock;
    }

    /** Reads the catalogue directly, because a copy that is still being restored could let a banned buyer win. */
    public Set<String> among(Lane lane, List<String> buyerIds) {
        return Set.copyOf(catalogue.in(lane, () -> mapper.bannedAmong(buyerIds, clock.instant())));
    }

    /** Cancels the buyer's unpaid orders, including those that are still queued, and returns their number. */
    int cancelUnpaidOrders(Caller operator, String buyerId) {
        drainer.awaitAll(operator.lane(), ledger.databasesUp().size());
        return ledger.cancelUnpaid(new BuyerCancellation(operator.lane(), operator.subject(), buyerId, "BUYER_BANNED"));
    }
}
