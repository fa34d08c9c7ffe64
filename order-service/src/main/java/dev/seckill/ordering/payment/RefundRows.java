package dev.seckill.ordering.payment;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of refund records. */
public interface RefundRows {
    String REFUNDS = "SELECT id AS refund_id, refunds.* FROM refunds ";

    @Insert("""
            INSERT INTO refunds (id, order_id, payment_id, sale_id, amount, currency, reason, status, created_at)
            VALUES (#{refundId}, #{orderId}, #{paymentId}, #{saleId}, #{amount}, #{currency}, #{reason}, 'DUE', #{createdAt})""")
    void add(Refund refund);

    /** Success is final: notices may come out of order, and money that went back does not return. */
    @Update("""
            UPDATE refunds SET status = #{status}, settled_at = #{now}
            WHERE id = #{refundId} AND order_id = #{orderId} AND status NOT IN ('SUCCEEDED', #{status})""")
    int settle(String orderId, String refundId, Refund.Status status, Instant now);

    @Select(REFUNDS + "WHERE id = #{refundId} AND order_id = #{orderId}")
    Optional<Refund> find(String orderId, String refundId);

    @Select(REFUNDS + "WHERE order_id = #{orderId} AND payment_id = #{paymentId}")
    Optional<Refund> ofPayment(String orderId, String paymentId);

    @Select(REFUNDS + "WHERE sale_id = #{saleId} AND id > #{after} ORDER BY id LIMIT #{limit}")
    List<Refund> ofSale(String saleId, String after, int limit);

    @Select(REFUNDS + "WHERE status IN ('DUE', 'FAILED') AND id < #{before} ORDER BY id DESC LIMIT #{limit}")
    List<Refund> owed(String before, int limit);

    @Select(REFUNDS + "WHERE id > #{after} AND id < #{before} ORDER BY id LIMIT #{limit}")
    List<Refund> between(String after, String before, int limit);
}
