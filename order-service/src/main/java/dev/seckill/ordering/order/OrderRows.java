package dev.seckill.ordering.order;

import static java.util.stream.Collectors.joining;

import dev.seckill.common.id.Shard;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.SelectProvider;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of written orders. A table is named only by its number, never by a client's text. */
public interface OrderRows {
    List<Integer> TABLES = IntStream.range(0, Shard.TABLES).boxed().toList();

    /** When each table's next order falls due. */
    record NextDue(int shardTable, @Nullable Instant dueAt) {}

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
            SELECT * FROM orders_${table} FORCE INDEX (by_position)
            WHERE sale_id = #{saleId} AND position IS NULL AND id > #{after} ORDER BY id LIMIT #{limit}""")
    List<Order> rejectedOfSale(int table, String saleId, String after, int limit);

    @SelectProvider(type = OrderRows.class, method = "nextDueSql")
    List<NextDue> nextDue();

    static String nextDueSql() {
        return TABLES.stream()
                .map(table -> "SELECT " + table + " AS shard_table, MIN(due_at) AS due_at FROM orders_" + table)
                .collect(joining(" UNION ALL "));
    }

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

    /** Out of the expiry's sight until {@link #renewWindows}. They keep a due time, since they still await payment. */
    @Update("""
            <script>
            UPDATE orders_${table} SET due_at = '9000-01-01' WHERE id IN
            <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    void putOff(int table, List<String> ids);

    @Update("""
            UPDATE orders_${table} SET expires_at = #{expiresAt}, due_at = #{dueAt}
            WHERE sale_id = #{saleId} AND status = 'PENDING_PAYMENT'""")
    void renewWindows(int table, String saleId, Instant expiresAt, Instant dueAt);

    @Update("UPDATE orders_${table} SET status = 'REDEEMED', redeemed_at = #{now} WHERE id = #{id} AND status = 'PAID'")
    int redeem(int table, String id, Instant now);

    @Update("""
            UPDATE orders_${table} SET status = 'REFUNDING', refund_id = #{refundId}, refunding_at = #{now}
            WHERE id = #{id} AND status = 'PAID'""")
    int beginRefund(int table, String id, @Nullable String refundId, Instant now);

    @Update(
            "UPDATE orders_${table} SET status = 'REFUNDED', refunded_at = #{now} WHERE id = #{id} AND status = 'REFUNDING'")
    int endRefund(int table, String id, Instant now);

    @Update("""
            UPDATE orders_${table} SET live = NULL, freed_at = #{now}
            WHERE id = #{id} AND status IN ('REFUNDING', 'REFUNDED') AND live""")
    int restock(int table, String id, Instant now);
}
