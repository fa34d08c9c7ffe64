package dev.seckill.selling.line;

import com.google.common.hash.Hashing;
import dev.seckill.common.feed.DrawCommitment.Beacon;
import dev.seckill.common.ledger.DrawLedgerApi;
import dev.seckill.common.ledger.DrawLedgerApi.Reordering;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.selling.beacon.BeaconClient;
import dev.seckill.selling.beacon.Quicknet;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import org.springframework.stereotype.Service;

/**
 * Makes a draw whose order also depends on a round of the public beacon. Nothing is revealed until every entry has its final
 * lot, so after a crash the work simply begins again.
 */
@Service
class BeaconDrawService {
    /** A relay needs a moment to get a new round, so a failure within this time is not yet shown as a problem. */
    private static final Duration RELAY_LAG = Duration.ofSeconds(5);

    private final SaleService sales;
    private final LedgerApi ledger;
    private final DrawLedgerApi drawLedger;
    private final BeaconClient beacon;
    private final Clock clock;

    BeaconDrawService(SaleService sales, LedgerApi ledger, DrawLedgerApi drawLedger, BeaconClient beacon, Clock clock) {
        this.sales = sales;
        this.ledger = ledger;
        this.drawLedger = drawLedger;
        this.beacon = beacon;
        this.clock = clock;
    }

    /**
     * Takes the draw as far as the beacon allows, and returns whether the sale may have changed. The ledger must have all of
     * its entries.
     */
    boolean advance(Sale sale, Beacon awaited) {
        ledger.put(sale.forLedger());
        drawLedger.closeEntries(sale.ref(), sale.snapshot().version());
        Instant now = clock.instant();
        Instant published = Quicknet.timeOf(awaited.round());
        if (now.isBefore(published)) {
            return false;
        }
        Beacon answer = beacon.fetch(awaited.round());
        String signature = answer.signature();
        if (signature != null) {
            reorder(sale, signature);
            sales.markDrawn(sale, signature);
            return true;
        }
        if (answer.problem() == awaited.problem() || now.isBefore(published.plus(RELAY_LAG))) {
            return false;
        }
        sales.setBeaconProblem(sale, answer.problem());
        return true;
    }

    private void reorder(Sale sale, String signature) {
        HexFormat hex = HexFormat.of();
        String key = Hashing.hmacSha256(hex.parseHex(sale.seed()))
                .hashBytes(hex.parseHex(signature))
                .toString();
        String after = "";
        while (after != null) {
            after = drawLedger
                    .reorder(new Reordering(sale.ref(), sale.snapshot().version(), key, after))
                    .lastBuyerId();
        }
    }
}
