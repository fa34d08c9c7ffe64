package dev.seckill.ordering.payment;

import dev.seckill.common.ledger.MoneyTotals;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of payments. */
@Mapper
public interface PaymentMapper {
    /** An unmatched payment that an operator has refunded needs nothing more, so it is left out. */
    String UNMATCHED = """
            SELECT payments.* FROM payments LEFT JOIN refunds USING (order_id, payment_id)
            WHERE outcome = 'UNMATCHED' AND refunds.id IS NULL
            """;

    String OF_ORDERS = """
            order_id IN <foreach collection="orderIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            """;

    @Select("<script>SELECT * FROM payments FORCE INDEX (PRIMARY) WHERE " + OF_ORDERS + "</script>")
    List<RecordedPayment> ofOrders(@Param("orderIds") Collection<String> orderIds);

    @Select("<script>SELECT id FROM payments FORCE INDEX (PRIMARY) WHERE " + OF_ORDERS + "FOR UPDATE</script>")
    List<String> lockOfOrders(@Param("orderIds") Collection<String> orderIds);

    @Select("SELECT * FROM payments WHERE order_id = #{orderId} AND payment_id = #{paymentId} FOR UPDATE")
    Optional<RecordedPayment> lock(String orderId, String paymentId);

    /** Returns the payment that paid for the order, as opposed to any duplicate or late one. */
    @Select("SELECT * FROM payments FORCE INDEX (PRIMARY) WHERE order_id = #{orderId} AND outcome = 'PAID'")
    Optional<RecordedPayment> findPurchasePayment(String orderId);

    @Select(UNMATCHED + "AND payments.id < #{before} ORDER BY payments.id DESC LIMIT #{limit}")
    List<RecordedPayment> unmatched(String before, int limit);

    @Select(UNMATCHED + "AND payments.id > #{after} ORDER BY payments.id LIMIT #{limit}")
    List<RecordedPayment> oldestUnmatched(String after, int limit);

    @Select("<script>" + UNMATCHED + "AND " + OF_ORDERS + "ORDER BY payments.id</script>")
    List<RecordedPayment> unmatchedOfOrders(@Param("orderIds") Collection<String> orderIds);

    @Update("""
            <script>
            UPDATE payments SET outcome = #{outcome}
            WHERE id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    void setOutcome(PaymentOutcome outcome, List<String> ids);

    @Select("SELECT * FROM payments WHERE id > #{after} AND id < #{before} ORDER BY id LIMIT #{limit}")
    List<RecordedPayment> between(String after, String before, int limit);

    @Select("""
            SELECT currency, SUM(received) AS received, SUM(refunded) AS refunded, SUM(owed) AS owed, SUM(unmatched) AS unmatched FROM (
            SELECT p.currency, SUM(p.amount) AS received, COALESCE(SUM(r.refunded), 0) AS refunded,
              COALESCE(SUM(r.owed), 0) AS owed, SUM(IF(p.outcome = 'UNMATCHED' AND r.owed IS NULL, p.amount, 0)) AS unmatched
            FROM payments p LEFT JOIN (
              SELECT order_id, payment_id, SUM(IF(status = 'SUCCEEDED', amount, 0)) AS refunded,
                SUM(IF(status <> 'SUCCEEDED', amount, 0)) AS owed
              FROM refunds WHERE sale_id = #{saleId} GROUP BY order_id, payment_id) r USING (order_id, payment_id)
            WHERE p.sale_id = #{saleId} GROUP BY p.currency
            UNION ALL SELECT currency, received, refunded, 0, 0 FROM removed_payments WHERE sale_id = #{saleId}) kept_and_removed
            GROUP BY currency ORDER BY currency""")
    List<MoneyTotals> money(String saleId);

    @Select("SELECT * FROM payments WHERE payment_id = #{paymentId} AND provider = #{provider} LIMIT 1")
    Optional<RecordedPayment> findAtProvider(String provider, String paymentId);

    @Select("""
            <script>
            SELECT DISTINCT sale_id FROM payments
            WHERE sale_id IN <foreach collection="saleIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            UNION SELECT sale_id FROM removed_payments
            WHERE sale_id IN <foreach collection="saleIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    List<String> salesWithPayments(@Param("saleIds") List<String> saleIds);
}
