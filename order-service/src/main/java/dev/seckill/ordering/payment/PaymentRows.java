package dev.seckill.ordering.payment;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of payments and refunds. */
public interface PaymentRows {
    String REFUNDS = "SELECT id AS refund_id, refunds.* FROM refunds ";

    @Select("SELECT outcome FROM payments WHERE order_id = #{order.value} AND payment_id = #{paymentId}")
    Optional<PaymentOutcome> outcomeOf(Payment payment);

    @Select("SELECT id FROM refunds WHERE order_id = #{order.value} AND payment_id = #{paymentId}")
    Optional<String> refundOf(Payment payment);

    @Insert("""
            INSERT INTO payments (order_id, payment_id, sale_id, amount, currency, method, outcome, received_at)
            VALUES (#{payment.order.value}, #{payment.paymentId}, #{saleId}, #{payment.amount}, #{payment.currency},
              #{payment.method}, #{outcome}, #{now})""")
    void add(Payment payment, String saleId, PaymentOutcome outcome, Instant now);

    @Insert("""
            INSERT INTO refunds (id, order_id, payment_id, sale_id, amount, currency, reason, status, created_at)
            VALUES (#{refundId}, #{payment.order.value}, #{payment.paymentId}, #{saleId}, #{payment.amount},
              #{payment.currency}, #{reason}, 'DUE', #{now})""")
    void addRefund(String refundId, Payment payment, String saleId, String reason, Instant now);

    /** Success is final: notices may come out of order, and money that went back does not return. */
    @Update("""
            UPDATE refunds SET status = #{status}, settled_at = #{now}
            WHERE id = #{refundId} AND order_id = #{orderId} AND status NOT IN ('SUCCEEDED', #{status})""")
    void settle(String orderId, String refundId, Refund.Status status, Instant now);

    @Select(REFUNDS + "WHERE id = #{refundId} AND order_id = #{orderId}")
    Optional<Refund> findRefund(String orderId, String refundId);

    @Select(REFUNDS + "WHERE sale_id = #{saleId} AND id > #{after} ORDER BY id LIMIT #{limit}")
    List<Refund> refundsOf(String saleId, String after, int limit);
}
