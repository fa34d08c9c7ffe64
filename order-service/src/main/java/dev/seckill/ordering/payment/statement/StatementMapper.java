package dev.seckill.ordering.payment.statement;

import dev.seckill.ordering.payment.RecordedPayment;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL that finds a statement's payments and refunds in the ledger. */
@Mapper
interface StatementMapper {

    /** A payment from the webhook counts as a provider's if its method starts with the provider's name, as wechat_pay does. */
    String OF_PROVIDER = "COALESCE(p.provider, p.method) LIKE CONCAT(#{provider}, '%')";

    String WITH_IDS = """
            p.payment_id IN <foreach collection="paymentIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            """;

    record Found(String id, String paymentId) {}

    @Select("SELECT id, payment_id FROM payments p WHERE id > #{after} AND id < #{before} AND " + OF_PROVIDER
            + " ORDER BY id LIMIT #{limit}")
    List<Found> paymentsBetween(String provider, String after, String before, int limit);

    @Select(
            "SELECT r.id, payment_id FROM refunds r JOIN payments p USING (order_id, payment_id) WHERE r.id > #{after} AND r.id < #{before} AND "
                    + OF_PROVIDER + " ORDER BY r.id LIMIT #{limit}")
    List<Found> refundsBetween(String provider, String after, String before, int limit);

    @Select("<script>SELECT * FROM payments p WHERE " + WITH_IDS + "</script>")
    List<RecordedPayment> payments(@Param("paymentIds") Collection<String> paymentIds);

    @Update("""
            <script>
            UPDATE payments SET fee = CASE id <foreach collection="fees" index="id" item="fee">WHEN #{id} THEN #{fee} </foreach> END
            WHERE id IN <foreach collection="fees" index="id" item="fee" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    int setFees(@Param("fees") Map<String, Long> fees);
}
