package dev.seckill.ordering.campaign;

import dev.seckill.common.ledger.CampaignOrder;
import dev.seckill.ordering.sale.SaleRow;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** The SQL of the ledger's campaigns, and of the live orders that count against their limits. */
@Mapper
public interface CampaignMapper {

    /** A live order with the limits under which it was granted. */
    record Use(String buyerId, String productId, int quantity, int perBuyer, int perProduct) {}

    /** Adds the campaign if it is new. Either way, its row is locked until the transaction ends. */
    @Insert("INSERT INTO ledger_campaigns (id) VALUES (#{id}) ON DUPLICATE KEY UPDATE id = id")
    int addOrLock(String id);

    @Select("SELECT id FROM ledger_campaigns WHERE id = #{id}")
    Optional<String> find(String id);

    @Select("""
            <script>
            SELECT * FROM ledger_sales WHERE campaign_id = #{id}
            <if test="wave != null">AND starts_at = #{wave}</if>
            ORDER BY starts_at, product_id, variant, id
            </script>""")
    List<SaleRow> sales(String id, @Nullable Instant wave);

    @Select("""
            <script>
            SELECT buyer_id, product_id, quantity, per_buyer, per_product FROM campaign_orders FORCE INDEX (PRIMARY)
            WHERE campaign_id = #{id}
              AND buyer_id IN <foreach collection="buyerIds" item="it" open="(" separator="," close=")">#{it}</foreach>
            </script>""")
    List<Use> usesOf(String id, Collection<String> buyerIds);

    @Select("""
            SELECT buyer_id, product_id, order_id, quantity FROM campaign_orders FORCE INDEX (PRIMARY)
            WHERE campaign_id = #{id} AND (buyer_id > #{buyerId} OR (buyer_id = #{buyerId} AND order_id > #{orderId}))
            ORDER BY buyer_id, order_id LIMIT #{limit}""")
    List<CampaignOrder> ordersAfter(String id, String buyerId, String orderId, int limit);
}
