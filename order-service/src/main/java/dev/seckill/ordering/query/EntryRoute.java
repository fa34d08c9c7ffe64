package dev.seckill.ordering.query;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.claim.Standing;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.time.Now;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.ledger.SaleDirectory;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryRows;
import dev.seckill.ordering.line.Places;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.shard.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A buyer's standing in a line. */
@RestController
class EntryRoute {
    private static final int PLACES_PER_SECOND_OF_WAIT = 20;

    private final SaleDirectory sales;
    private final Shards shards;
    private final QueuedClaims queued;
    private final Places places;

    EntryRoute(SaleDirectory sales, Shards shards, QueuedClaims queued, Places places) {
        this.sales = sales;
        this.shards = shards;
        this.queued = queued;
        this.places = places;
    }

    @GetMapping("/api/v1/sales/{id}/entry")
    @CalledBy(Caller.Kind.BUYER)
    ResponseEntity<Standing> read(Caller buyer, @PathVariable String id) {
        SaleRef ref = sales.find(buyer.lane(), id);
        // Redis first: what it says is the newer, and what it has forgotten is in the ledger by then.
        Optional<String> news = queued.entryOf(ref, buyer.subject());
        Standing standing = shards.read(DatabaseId.of(ref), tx -> standing(tx, id, buyer.subject(), news));
        Long seconds = standing.askAgainInSeconds();
        return seconds == null
                ? ResponseEntity.ok(standing)
                : ResponseEntity.ok().header("Retry-After", seconds.toString()).body(standing);
    }

    private Standing standing(Transaction tx, String saleId, String buyerId, Optional<String> news) {
        SaleRow sale = tx.rows(SaleRows.class)
                .find(saleId)
                .orElseThrow(() -> Problem.of(Code.SALE_NOT_FOUND).raise());
        Optional<Entry> stored = tx.rows(EntryRows.class).ofBuyers(saleId, List.of(buyerId)).stream()
                .reduce((earlier, later) -> later);
        String[] said = news.or(() -> stored.map(entry -> entry.status() + "|" + entry.orderId()))
                .orElse("LEFT")
                .split("\\|", -1);
        return switch (Entry.Status.valueOf(said[0])) {
            case LEFT ->
                throw Problem.of(Code.NOT_FOUND, "You are not in this sale's line.")
                        .raise();
            case PASSED_OVER -> Standing.LOST;
            case WON -> Standing.won(said[1]);
            case WAITING ->
                stored.filter(entry -> entry.status() == Entry.Status.WAITING)
                        .map(entry -> waiting(tx, sale, entry))
                        .orElseGet(() -> Standing.waiting(null, 1));
        };
    }

    private Standing waiting(Transaction tx, SaleRow sale, Entry entry) {
        if (sale.ended() || unitsThatMayCome(tx, sale, entry.quantity()) < entry.quantity()) {
            return Standing.LOST;
        }
        Instant drawsAt = sale.drawsAt();
        if (drawsAt != null) {
            // A place would give the secret order away.
            return Standing.waiting(
                    null, Duration.between(Now.instant(), drawsAt).toSeconds() + 2);
        }
        long position = places.positionOf(tx, sale, entry);
        return Standing.waiting(position, position / PLACES_PER_SECOND_OF_WAIT);
    }

    /** Those that are free or unpaid, and vouchers that their buyers may give back. */
    private static int unitsThatMayCome(Transaction tx, SaleRow before, int enough) {
        EntryRows rows = tx.rows(EntryRows.class);
        int mayReturn = rows.unitsUnpaid(before.shardTable(), before.id(), enough)
                + (before.voucher() && before.buyerRefunds()
                        ? rows.unitsPaid(before.shardTable(), before.id(), enough)
                        : 0);
        // Read on both sides of that, so that a unit which is freed or granted meanwhile is not missed.
        SaleRow after = tx.rows(SaleRows.class).find(before.id()).orElse(before);
        return mayReturn + Math.max(before.stock() - before.allocated(), after.stock() - after.allocated());
    }
}
