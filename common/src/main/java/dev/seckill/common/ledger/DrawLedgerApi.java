package dev.seckill.common.ledger;

import dev.seckill.common.id.SaleRef;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/**
 * What the seckill service asks of the order service about a draw with a beacon. Every call is safe to repeat, and does
 * nothing unless the ledger has the given version of the sale and the draw has yet to be made.
 */
@HttpExchange("/internal/ledger/draws")
public interface DrawLedgerApi {
    /**
     * One step of a draw's reordering.
     *
     * @param key in hex, the HMAC key that gives each buyer's lot
     * @param afterBuyerId empty for the first step
     */
    record Reordering(SaleRef sale, long version, String key, String afterBuyerId) {}

    /** The buyer after whom the next step begins, or null if no step is left. */
    record Progress(@Nullable String lastBuyerId) {}

    /** Lets no more entries into the draw. One that is delayed or replayed then joins the line behind it. */
    @PostExchange("/close-entries")
    void closeEntries(@RequestBody SaleRef sale, @RequestParam("version") long version);

    /** Gives the next few of the draw's entries their final lots. */
    @PostExchange("/reorder")
    Progress reorder(@RequestBody Reordering step);
}
