package dev.seckill.ordering.order;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.Shard;
import dev.seckill.ordering.shard.OrderTableRouter;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.SelectProvider;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of written orders. A statement that names the table {@code orders} must run inside {@link OrderTableRouter#forOrder}. The others take a table's number, which never comes from a client's text. */
@Mapper
public interface OrderMapper extends BaseMapper<Order> {
    List<Integer> TABLES = IntStream.range(0, Shard.TABLES).boxed().toList();

    String WITH_STATUS = """
            AND status IN <foreach collection="statuses" item="it" open="(" separator="," close=")">#{it}</foreach>
            """;

    /** When each table's next order falls due. */
    record NextDue(int shardTable, @Nullable Instant dueAt) {}

    static Map<Integer, List<String>> byTable(Stream<OrderId> ids) {
        return ids.distinct()
                .collect(groupingBy(
                        id -> id.shard().table(),
                        TreeMap::new,
                        Collectors.mapping(OrderId::value, Collectors.toList())));
    }

    @Select("SELECT * FROM orders WHERE id = #{id} FOR UPDATE")
    Optional<Order> lock(String id);

    /** Reads orders by their ids, which are grouped by table number. */
    @Select("""
            <script>
            <foreach collection="ids" index="table" item="some" separator="UNION ALL">
              SELECT * FROM orders_${table} FORCE INDEX (PRIMARY)
              WHERE id IN <foreach collection="some" item="id" open="(" separator="," close=")">#{id}</foreach>
            </foreach>
            </script>""")
    List<Order> findAll(@Param("ids") Map<Integer, List<String>> ids);

    /** Returns the ids of those orders that hold their units. */
    @Select("""
            <script>
            <foreach collection="ids" index="table" item="some" separator="UNION ALL">
              SELECT id FROM orders_${table} FORCE INDEX (PRIMARY)
              WHERE live AND id IN <foreach collection="some" item="id" open="(" separator="," close=")">#{id}</foreach>
            </foreach>
            </script>""")
    List<String> liveAmong(@Param("ids") Map<Integer, List<String>> ids);

    /** Locks the orders in the order of their ids. */
    @Select("""
            <script>
            SELECT * FROM orders_${table} FORCE INDEX (PRIMARY)
            WHERE id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            ORDER BY id FOR UPDATE <if test="skipLocked">SKIP LOCKED</if>
            </script>""")
    List<Order> lockAll(int table, Collection<String> ids, boolean skipLocked);

    /** Returns each buyer's newest orders in the sale, up to the limit for each buyer. */
    @Select("""
            <script>
            <foreach collection="buyerIds" item="buyerId" separator="UNION ALL">
              (SELECT * FROM orders_${table} FORCE INDEX (one_live_order)
              WHERE buyer_id = #{buyerId} AND sale_id = #{saleId} AND id &lt; #{before} ORDER BY id DESC LIMIT #{limit})
            </foreach>
            </script>""")
    List<Order> ofBuyersInSale(int table, String saleId, Collection<String> buyerIds, String before, int limit);

    @Select("""
            <script>
            <foreach collection="tables" item="table" separator="UNION ALL">
              SELECT * FROM orders_${table} FORCE INDEX (one_live_order) WHERE buyer_id = #{buyerId}
            """ + WITH_STATUS + """
              <if test="before != null">AND id &lt; #{before}</if>
            </foreach>
            ORDER BY id DESC LIMIT #{limit}
            </script>""")
    List<Order> ofBuyer(
            List<Integer> tables, String buyerId, Set<OrderStatus> statuses, @Nullable String before, int limit);

    @Select("""
            <script>
            SELECT * FROM orders_${table} FORCE INDEX (by_position) WHERE sale_id = #{saleId} AND position > #{after}
            """ + WITH_STATUS + "ORDER BY position LIMIT #{limit}</script>")
    List<Order> ofSale(int table, String saleId, Set<OrderStatus> statuses, long after, int limit);

    @Select("""
            SELECT * FROM orders_${table} FORCE INDEX (by_position)
            WHERE sale_id = #{saleId} AND position IS NULL AND id > #{after} ORDER BY id LIMIT #{limit}""")
    List<Order> rejectedOfSale(int table, String saleId, String after, int limit);

    @Select("SELECT order_id FROM payments WHERE payment_id = #{paymentId}")
    List<String> idsOfPayment(String paymentId);

    @SelectProvider(type = OrderMapper.class, method = "nextDueSql")
    List<NextDue> nextDue();

    static String nextDueSql() {
        return TABLES.stream()
                .map(table -> "SELECT " + table + " AS shard_table, MIN(due_at) AS due_at FROM orders_" + table)
                .collect(joining(" UNION ALL "));
    }

    /**
     * Skips an order whose grace period is longer than the time for which payment notices have been able to arrive. It also
     * skips one whose payment came before it was written and has not been applied yet.
     */
    @Select("""
            SELECT * FROM orders_${table} o FORCE INDEX (by_due_time)
            WHERE due_at <= #{now} AND TIMESTAMPDIFF(SECOND, expires_at, due_at) <= #{uptimeSeconds}
              AND (SELECT COUNT(*) FROM payments p FORCE INDEX (PRIMARY) LEFT JOIN refunds r USING (order_id, payment_id)
                   WHERE p.order_id = o.id AND p.outcome = 'UNMATCHED' AND r.id IS NULL) = 0
            ORDER BY due_at LIMIT #{limit} FOR UPDATE SKIP LOCKED""")
    List<Order> lockDue(int table, Instant now, long uptimeSeconds, int limit);

    @Update("""
            <script>
            UPDATE orders_${table}
            SET status = #{status}, cancel_reason = #{reason}, freed_at = #{now}, live = NULL, due_at = NULL
            WHERE status = 'PENDING_PAYMENT'
              AND id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    int free(int table, List<String> ids, OrderStatus status, String reason, Instant now);

    @Update("""
            <script>
            UPDATE orders_${table} FORCE INDEX (PRIMARY)
            SET status = 'PAID', payment_method = #{method}, paid_at = #{now}, due_at = NULL
            WHERE status = 'PENDING_PAYMENT'
              AND id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    int pay(int table, List<String> ids, @Nullable String method, Instant now);

    /**
     * Suspends the orders' expiry until {@link #renewWindows}. They get a distant due time, since they still await
     * payment.
     */
    @Update("""
            <script>
            UPDATE orders_${table} SET due_at = '9000-01-01' WHERE id IN
            <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    void suspendExpiry(int table, List<String> ids);

    @Update("""
            UPDATE orders_${table} SET expires_at = #{expiresAt}, due_at = #{dueAt}
            WHERE sale_id = #{saleId} AND status = 'PENDING_PAYMENT'""")
    void renewWindows(int table, String saleId, Instant expiresAt, Instant dueAt);

    @Update("UPDATE orders SET status = 'REDEEMED', redeemed_at = #{now} WHERE id = #{id} AND status = 'PAID'")
    int redeem(String id, Instant now);

    @Update("UPDATE orders SET status = 'PAID', redeemed_at = NULL WHERE id = #{id} AND status = 'REDEEMED'")
    int unredeem(String id);

    @Update("""
            UPDATE orders SET status = 'REFUNDING', refund_id = #{refundId}, refunding_at = #{now}
            WHERE id = #{id} AND status = 'PAID'""")
    int beginRefund(String id, @Nullable String refundId, Instant now);

    @Update("UPDATE orders SET status = 'REFUNDED', refunded_at = #{now} WHERE id = #{id} AND status = 'REFUNDING'")
    int endRefund(String id, Instant now);

    @Update("""
            UPDATE orders SET live = NULL, freed_at = #{now}
            WHERE id = #{id} AND status IN ('REFUNDING', 'REFUNDED') AND live""")
    int restock(String id, Instant now);

    @Update("UPDATE orders SET status = 'REFUNDING', refunded_at = NULL WHERE id = #{id} AND status = 'REFUNDED'")
    int reopenRefund(String id);

    @Update("UPDATE orders SET amount = #{amount}, details = #{details} WHERE id = #{id}")
    void setDetails(String id, long amount, OrderDetails details);

    @Update(
            "UPDATE orders SET expires_at = #{expiresAt}, due_at = #{dueAt} WHERE id = #{id} AND status = 'PENDING_PAYMENT'")
    void setWindow(String id, Instant expiresAt, Instant dueAt);

    /** Keeps unpaid orders until at least the given time. */
    @Update("""
            <script>
            UPDATE orders_${table} SET due_at = GREATEST(due_at, CAST(#{until} AS DATETIME(3))) WHERE status = 'PENDING_PAYMENT'
              AND id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    void postponeExpiry(int table, Collection<String> ids, Instant until);
}
