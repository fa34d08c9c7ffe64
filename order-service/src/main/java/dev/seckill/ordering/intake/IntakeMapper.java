package dev.seckill.ordering.intake;

import dev.seckill.ordering.order.OrderStatus;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL that is used to decide a batch of claims. */
@Mapper
public interface IntakeMapper {
    /** The buyers who claim in one sale. */
    record Claimants(String saleId, List<String> buyerIds) {}

    /** An order that a buyer in the batch already has in the sale that they claim in. */
    record Earlier(String id, String saleId, String buyerId, String claimKey, OrderStatus status, boolean live) {}

    /** What a batch adds to the counters of a sale's row. */
    record Increments(int allocated, long positions, long received, long rejected) {}

    /** Each sale is paired with its own buyers, because two separate lists would make MySQL look up every combination. */
    @Select("""
            <script>
            <foreach collection="byTable" index="table" item="sales" separator="UNION ALL">
              SELECT id, sale_id, buyer_id, claim_key, status, live IS NOT NULL AS live
              FROM orders_${table} FORCE INDEX (one_live_order)
              WHERE <foreach collection="sales" item="it" separator="OR">
                (sale_id = #{it.saleId}
                  AND buyer_id IN <foreach collection="it.buyerIds" item="id" open="(" separator="," close=")">#{id}</foreach>)
              </foreach>
            </foreach>
            </script>""")
    List<Earlier> ordersOf(@Param("byTable") Map<Integer, List<Claimants>> byTable);

    @Update("""
            <script>
            UPDATE ledger_sales FORCE INDEX (PRIMARY)
            SET allocated = allocated + #{more.allocated}, last_position = last_position + #{more.positions},
              received = received + #{more.received}, rejected = rejected + #{more.rejected}
            WHERE id IN <foreach collection="saleIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    void count(List<String> saleIds, Increments more);
}
