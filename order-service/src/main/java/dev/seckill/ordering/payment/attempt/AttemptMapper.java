package dev.seckill.ordering.payment.attempt;

import dev.seckill.ordering.payment.provider.StartedPayment;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of payment attempts. */
@Mapper
public interface AttemptMapper {

    String OF_ORDERS = """
            order_id IN <foreach collection="orderIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            """;

    @Insert("""
            INSERT INTO payment_attempts (id, order_id, sale_id, provider, channel, amount, currency, options, status, created_at,
              pay_by, latest_pay_by)
            VALUES (#{id}, #{orderId}, #{saleId}, #{provider}, #{channel}, #{amount}, #{currency}, #{options}, #{status},
              #{createdAt}, #{payBy}, #{latestPayBy})""")
    void add(PaymentAttempt attempt);

    @Select("SELECT * FROM payment_attempts WHERE id = #{id}")
    Optional<PaymentAttempt> find(String id);

    /** An order has at most one open attempt, because each new one closes the last. */
    @Select("SELECT * FROM payment_attempts WHERE order_id = #{orderId} AND status = 'OPEN'")
    Optional<PaymentAttempt> findOpen(String orderId);

    @Update("UPDATE payment_attempts SET started = #{started}, pay_by = #{payBy} WHERE id = #{id} AND started IS NULL")
    int start(String id, StartedPayment started, Instant payBy);

    @Update("""
            <script>
            UPDATE payment_attempts FORCE INDEX (by_order) SET status = 'CLOSING', closing_at = #{now}, next_call_at = #{now}
            WHERE status = 'OPEN' AND
            """ + OF_ORDERS + "</script>")
    void beginClosing(Collection<String> orderIds, Instant now);

    /** Closes an attempt once more, because its start may have reached the provider after its close did. */
    @Update(
            "UPDATE payment_attempts SET status = 'WATCHED', next_call_at = #{now} WHERE id = #{id} AND status = 'CLOSED'")
    void closeAgain(String id, Instant now);

    @Select("<script>SELECT order_id FROM payment_attempts WHERE status = 'CLOSING' AND closing_at > #{since} AND "
            + OF_ORDERS + "</script>")
    Set<String> ordersStillClosing(Collection<String> orderIds, Instant since);

    @Update(
            "UPDATE payment_attempts SET status = #{status}, next_call_at = #{nextCallAt} WHERE id = #{id} AND status <> 'PAID'")
    int setStatus(String id, PaymentAttempt.Status status, @Nullable Instant nextCallAt);

    @Select("<script>SELECT * FROM payment_attempts FORCE INDEX (by_order) WHERE " + OF_ORDERS
            + "ORDER BY created_at</script>")
    List<PaymentAttempt> ofOrders(@Param("orderIds") Collection<String> orderIds);
}
