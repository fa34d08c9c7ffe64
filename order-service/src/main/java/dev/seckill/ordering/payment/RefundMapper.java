package dev.seckill.ordering.payment;

import dev.seckill.ordering.payment.provider.RefundResult;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of refund records. */
@Mapper
public interface RefundMapper {

    String REFUNDS = """
            SELECT r.id AS refund_id, r.*, p.outcome <=> 'PAID' AS of_purchase
            FROM refunds r LEFT JOIN payments p FORCE INDEX (PRIMARY) USING (order_id, payment_id)
            """;

    String PROGRESS = """
            SELECT r.*, p.amount AS payment_amount FROM refunds r JOIN payments p FORCE INDEX (PRIMARY) USING (order_id, payment_id)
            """;

    @Insert("""
            INSERT INTO refunds (id, order_id, payment_id, sale_id, amount, currency, reason, status, created_at, request_key,
              quantity, provider, provider_refund_id, next_call_at)
            VALUES (#{it.refundId}, #{it.orderId}, #{it.paymentId}, #{it.saleId}, #{it.amount}, #{it.currency}, #{it.reason},
              #{it.status}, #{it.createdAt}, #{it.requestKey}, #{it.quantity}, #{it.provider}, #{it.providerRefundId}, #{nextCallAt})""")
    void add(@Param("it") Refund refund, @Nullable Instant nextCallAt);

    /** Records what the shop's back end says. Its success is final, because its notices may arrive out of order. */
    @Update("""
            UPDATE refunds SET status = #{status}, settled_at = #{now}, next_call_at = IF(#{status} = 'SUCCEEDED', NULL, next_call_at)
            WHERE id = #{refundId} AND status NOT IN ('SUCCEEDED', #{status})""")
    void settle(String refundId, Refund.Status status, Instant now);

    @Update("""
            UPDATE refunds SET status = #{status}, provider_stage = #{result.stage}, last_error = #{result.error},
              provider_refund_id = COALESCE(#{result.providerRefundId}, provider_refund_id),
              settled_at = IF(#{status} = 'DUE', NULL, #{now}), next_call_at = #{nextCallAt}
            WHERE id = #{refundId}""")
    void advance(String refundId, RefundResult result, Refund.Status status, Instant now, @Nullable Instant nextCallAt);

    /** Makes a refund smaller. It gets a new key, because a provider refuses a known key with another amount. */
    @Update("""
            UPDATE refunds SET amount = #{amount}, retries = retries + 1, calls = 0, provider_refund_id = NULL, provider_stage = NULL,
              status = IF(#{amount} = 0, 'SUCCEEDED', status), settled_at = IF(#{amount} = 0, #{now}, settled_at), last_error = NULL,
              next_call_at = IF(#{amount} = 0 OR provider IS NULL, NULL, #{now})
            WHERE id = #{refundId}""")
    void reduce(String refundId, long amount, Instant now);

    @Update("UPDATE refunds SET next_call_at = #{now} WHERE id = #{refundId} AND status = 'FAILED'")
    int callAgain(String refundId, Instant now);

    @Select(REFUNDS + "WHERE r.id = #{refundId}")
    Optional<Refund> find(String refundId);

    @Select(PROGRESS + "WHERE r.id = #{refundId}")
    RefundProgress progress(String refundId);

    @Select(REFUNDS + "WHERE order_id = #{orderId} AND payment_id = #{paymentId} ORDER BY r.id")
    List<Refund> ofPayment(String orderId, String paymentId);

    @Select("""
            <script>
            SELECT r.id AS refund_id, r.*, p.outcome = 'PAID' AS of_purchase
            FROM refunds r JOIN payments p FORCE INDEX (PRIMARY) USING (order_id, payment_id) WHERE
            """ + PaymentMapper.OF_ORDERS + "ORDER BY r.id</script>")
    List<Refund> ofOrders(@Param("orderIds") Collection<String> orderIds);

    @Select(REFUNDS + "WHERE r.sale_id = #{saleId} AND r.id > #{after} ORDER BY r.id LIMIT #{limit}")
    List<Refund> ofSale(String saleId, String after, int limit);

    @Select(REFUNDS + "WHERE status IN ('DUE', 'FAILED') AND r.id < #{before} ORDER BY r.id DESC LIMIT #{limit}")
    List<Refund> owed(String before, int limit);

    @Select(REFUNDS + "WHERE r.id > #{after} AND r.id < #{before} ORDER BY r.id LIMIT #{limit}")
    List<Refund> between(String after, String before, int limit);
}
