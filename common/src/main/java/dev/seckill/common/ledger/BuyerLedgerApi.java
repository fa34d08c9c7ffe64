package dev.seckill.common.ledger;

import dev.seckill.common.id.Lane;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;
import tools.jackson.databind.JsonNode;

/** What the seckill service asks of the order service about one buyer's personal data. Every call is safe to repeat. */
@HttpExchange("/internal/ledger/buyers")
public interface BuyerLedgerApi {

    record Buyer(Lane lane, String id) {}

    /** The events among some of a sale's, and the cursor of the rest, which is null when none is left. */
    record Events(List<JsonNode> found, @Nullable Long next) {}

    @PostExchange("/sales")
    List<BuyerInSale> sales(@RequestBody Buyer buyer);

    /** Returns the buyer's rows other than events, by their kind. */
    @PostExchange("/records")
    Map<String, List<JsonNode>> records(@RequestBody BuyerInSale buyer);

    /** The first cursor is 0. */
    @PostExchange("/events")
    Events events(@RequestBody BuyerInSale buyer, @RequestParam("cursor") long cursor);

    /** Erases the buyer from these orders and from the line. Unless it is forced, it returns false and changes nothing if an obstacle has come up. */
    @PostExchange("/erase")
    boolean erase(@RequestBody BuyerInSale buyer, @RequestParam("force") boolean force);

    /** Call it after {@link #erase}, when no new event can name the buyer. It finds nothing, and only moves the cursor. */
    @PostExchange("/erase-events")
    Events eraseEvents(@RequestBody BuyerInSale buyer, @RequestParam("cursor") long cursor);
}
