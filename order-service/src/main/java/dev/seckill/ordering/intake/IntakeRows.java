package dev.seckill.ordering.intake;

import dev.seckill.ordering.order.OrderStatus;
import java.util.List;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL with which a batch of claims is judged. */
public interface IntakeRows {
    /** An order that a buyer in the batch already has in the sale. */
    record Earlier(String id, String buyerId, String claimKey, OrderStatus status, boolean live) {}

    @Select("""
            <script>
            SELECT id, buyer_id, claim_key, status, live IS NOT NULL AS live FROM orders_${table} FORCE INDEX (one_live_order)
            WHERE sale_id = #{saleId}
              AND buyer_id IN <foreach collection="buyerIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    List<Earlier> ordersOf(int table, String saleId, List<String> buyerIds);

    @Update("""
            UPDATE ledger_sales SET allocated = allocated + #{granted}, last_position = #{lastPosition},
              received = received + #{received}, rejected = rejected + #{rejected}
            WHERE id = #{saleId}""")
    void count(String saleId, int granted, long lastPosition, long received, long rejected);
}
