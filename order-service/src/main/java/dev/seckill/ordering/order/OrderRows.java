package dev.seckill.ordering.order;

import dev.seckill.common.id.Shard;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of written orders. A table is named only by its number, never by a client's text. */
public interface OrderRows {
    List<Integer> TABLES = IntStream.range(0, Shard.TABLES).boxed().toList();

    @Select("SELECT * FROM orders_${table} WHERE id = #{id}")
    Optional<Order> find(int table, String id);

    @Select("SELECT * FROM orders_${table} WHERE id = #{id} FOR UPDATE")
    Optional<Order> lock(int table, String id);

    @Select("""
            <script>
            <foreach collection="tables" item="table" separator="UNION ALL">
              SELECT * FROM orders_${table} FORCE INDEX (one_live_order) WHERE buyer_id = #{buyerId}
              <if test="saleId != null">AND sale_id = #{saleId}</if>
              <if test="before != null">AND id &lt; #{before}</if>
            </foreach>
            ORDER BY id DESC LIMIT #{limit}
            </script>""")
    List<Order> ofBuyer(
            List<Integer> tables, String buyerId, @Nullable String saleId, @Nullable String before, int limit);

    @Select("""
            SELECT * FROM orders_${table} FORCE INDEX (by_position)
            WHERE sale_id = #{saleId} AND position > #{after} ORDER BY position LIMIT #{limit}""")
    List<Order> ofSale(int table, String saleId, long after, int limit);

    @Select("""
            <script>
            <foreach collection="tables" item="table" separator="UNION ALL">
              (SELECT ${table} FROM orders_${table} WHERE due_at &lt;= #{now} LIMIT 1)
            </foreach>
            </script>""")
    List<Integer> tablesWithOrdersDue(List<Integer> tables, Instant now);

    /** Passes over an order whose grace time is longer than payment notices have been able to reach us. */
    @Select("""
            SELECT * FROM orders_${table} FORCE INDEX (by_due_time)
            WHERE due_at <= #{now} AND TIMESTAMPDIFF(SECOND, expires_at, due_at) <= #{listeningSeconds}
            ORDER BY due_at LIMIT #{limit} FOR UPDATE SKIP LOCKED""")
    List<Order> lockDue(int table, Instant now, long listeningSeconds, int limit);

    @Update("""
            <script>
            UPDATE orders_${table}
            SET status = #{status}, cancel_reason = #{reason}, freed_at = #{now}, live = NULL, due_at = NULL
            WHERE status = 'PENDING_PAYMENT'
              AND id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    int free(int table, List<String> ids, OrderStatus status, String reason, Instant now);

    @Update("""
            UPDATE orders_${table} SET status = 'PAID', payment_method = #{method}, paid_at = #{now}, due_at = NULL
            WHERE id = #{id} AND status = 'PENDING_PAYMENT'""")
    int pay(int table, String id, @Nullable String method, Instant now);
}
