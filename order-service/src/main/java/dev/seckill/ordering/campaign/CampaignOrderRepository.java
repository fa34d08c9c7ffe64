package dev.seckill.ordering.campaign;

import com.google.common.collect.Lists;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.BatchWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Keeps the list of each campaign's live orders, in the transactions that write and free them. */
@Component
public class CampaignOrderRepository {

    private final CampaignMapper mapper;
    private final BatchWriter batchWriter;

    CampaignOrderRepository(CampaignMapper mapper, BatchWriter batchWriter) {
        this.mapper = mapper;
        this.batchWriter = batchWriter;
    }

    /**
     * Reads what the claims' buyers have in each campaign, by its id. The campaigns are locked first, because another
     * transaction may be writing the same buyer's claim in another sale. They are locked in the order of their ids, and after
     * their sales, to avoid deadlocks.
     */
    public Map<String, CampaignUsage> lockUsage(Map<SaleRow, List<ClaimAccepted>> claims) {
        Map<String, Set<String>> buyers = new TreeMap<>();
        claims.forEach((sale, some) -> {
            if (sale.campaignId() != null) {
                buyers.computeIfAbsent(sale.campaignId(), id -> new HashSet<>())
                        .addAll(Lists.transform(some, ClaimAccepted::buyerId));
            }
        });
        Map<String, CampaignUsage> usage = new HashMap<>();
        buyers.forEach((campaignId, buyerIds) -> {
            mapper.addOrLock(campaignId);
            usage.put(campaignId, new CampaignUsage(mapper.usesOf(campaignId, buyerIds)));
        });
        return usage;
    }

    public void save(String campaignId, CampaignUsage usage) {
        batchWriter.write("""
                INSERT INTO campaign_orders (campaign_id, buyer_id, order_id, product_id, quantity, per_buyer, per_product)
                VALUES (?, ?, ?, ?, ?, ?, ?)""", usage.added().entrySet(), order -> {
            CampaignMapper.Use use = order.getValue();
            return new Object[] {
                campaignId,
                use.buyerId(),
                order.getKey(),
                use.productId(),
                use.quantity(),
                use.perBuyer(),
                use.perProduct()
            };
        });
    }

    /** Gives the allowance of freed orders back. It needs no lock on the campaign, since it only makes room. */
    public void remove(SaleRow sale, Map<String, String> buyerIdsByOrderId) {
        if (sale.campaignId() != null) {
            batchWriter.write(
                    "DELETE FROM campaign_orders WHERE campaign_id = ? AND buyer_id = ? AND order_id = ?",
                    buyerIdsByOrderId.entrySet(),
                    order -> new Object[] {sale.campaignId(), order.getValue(), order.getKey()});
        }
    }
}
