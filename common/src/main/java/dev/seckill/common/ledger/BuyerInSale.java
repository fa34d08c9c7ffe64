package dev.seckill.common.ledger;

import dev.seckill.common.id.SaleRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger has of one buyer in one sale.
 *
 * @param obstacle why the buyer cannot be erased yet, such as "an unpaid order"
 */
public record BuyerInSale(
        SaleRef sale,
        String productId,
        String buyerId,
        List<OwnOrder> orders,
        int entries,
        @Nullable String obstacle) {

    public record OwnOrder(String id, String claimKey, int quantity, boolean live) {}

    public List<String> orderIds() {
        return orders.stream().map(OwnOrder::id).toList();
    }
}
