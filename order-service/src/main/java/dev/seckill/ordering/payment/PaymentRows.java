package dev.seckill.ordering.payment;

import dev.seckill.common.ledger.Money;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;

/** The SQL of payments. */
public interface PaymentRows {
    @Insert("""
            INSERT INTO payments (id, order_id, payment_id, sale_id, amount, currency, method, outcome, received_at)
            VALUES (#{id}, #{orderId}, #{paymentId}, #{saleId}, #{amount}, #{currency}, #{method}, #{outcome}, #{receivedAt})""")
    void add(RecordedPayment payment);

    @Select("SELECT * FROM payments WHERE order_id = #{orderId} AND payment_id = #{paymentId}")
    Optional<RecordedPayment> find(String orderId, String paymentId);

    /** The one payment that bought the order. */
    @Select("SELECT * FROM payments FORCE INDEX (PRIMARY) WHERE order_id = #{orderId} AND outcome = 'PAID'")
    Optional<RecordedPayment> thatBought(String orderId);

    @Select("""
            SELECT payments.* FROM payments LEFT JOIN refunds USING (order_id, payment_id)
            WHERE outcome = 'UNMATCHED' AND refunds.id IS NULL AND payments.id < #{before}
            ORDER BY payments.id DESC LIMIT #{limit}""")
    List<RecordedPayment> unmatched(String before, int limit);

    @Select("SELECT * FROM payments WHERE id > #{after} AND id < #{before} ORDER BY id LIMIT #{limit}")
    List<RecordedPayment> between(String after, String before, int limit);

    @Select("""
            SELECT p.currency, SUM(p.amount) AS received,
              SUM(IF(r.status = 'SUCCEEDED', r.amount, 0)) AS refunded,
              SUM(IF(r.status <> 'SUCCEEDED', r.amount, 0)) AS owed,
              SUM(IF(p.outcome = 'UNMATCHED' AND r.id IS NULL, p.amount, 0)) AS unmatched
            FROM payments p LEFT JOIN refunds r USING (order_id, payment_id)
            WHERE p.sale_id = #{saleId} GROUP BY p.currency ORDER BY p.currency""")
    List<Money> money(String saleId);
}
