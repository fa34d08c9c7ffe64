package dev.seckill.common.ledger;

import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.SaleRef;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/**
 * What the seckill service asks of the order service about a campaign. Every call is safe to repeat. A list of sales or orders
 * is never empty, and is of one campaign.
 */
@HttpExchange("/internal/ledger/campaigns")
public interface CampaignLedgerApi {

    long FIRST_EPOCH = 1;

    @PostExchange("/add")
    void add(@RequestBody CampaignRef campaign);

    /** Adds those of the sales that the ledger does not have, already in {@link #FIRST_EPOCH}, and returns their ids. */
    @PostExchange("/sales")
    List<String> addSales(@RequestBody List<LedgerSale> sales);

    /** Returns the next page of the campaign's live orders, which is empty when there are no more. */
    @PostExchange("/live-orders")
    List<CampaignOrder> liveOrders(@RequestBody CampaignOrder.PageQuery query);

    /** Returns the ids of those orders that are written and hold their units. */
    @PostExchange("/live-among")
    Set<String> liveAmong(@RequestBody CampaignOrder.Ids ids);

    /** Returns the accounts of each sale that the ledger has, by its id. */
    @PostExchange("/accounts")
    Map<String, SaleAccounts> accounts(@RequestBody List<SaleRef> sales);
}
