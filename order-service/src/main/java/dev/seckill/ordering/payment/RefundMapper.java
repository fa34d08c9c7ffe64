package dev.seckill.ordering.payment;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of refund records. */
@Mapper
public interface RefundMapper extends BaseMapper<Refund> {
    String REFUNDS = "SELECT id AS refund_id, refunds.* FROM refunds ";

    /**
     * Records a refund's result. Success is final, because notices may arrive out of order and a refund cannot be
     * undone.
     */
    @Update("""
            UPDATE refunds SET status = #{status}, settled_at = #{now}
            WHERE id = #{refundId} AND order_id = #{orderId} AND status NOT IN ('SUCCEEDED', #{status})""")
    int settle(String orderId, String refundId, Refund.Status status, Instant now);

    @Select(REFUNDS + "WHERE id = #{refundId} AND order_id = #{orderId}")
    Optional<Refund> find(String orderId, String refundId);

    @Select(REFUNDS + "WHERE order_id = #{orderId} AND payment_id = #{paymentId}")
    Optional<Refund> ofPayment(String orderId, String paymentId);

    @Select("<script>" + REFUNDS + "WHERE " + PaymentMapper.OF_ORDERS + "ORDER BY id</script>")
    List<Refund> ofOrders(@Param("orderIds") Collection<String> orderIds);

    @Select(REFUNDS + "WHERE sale_id = #{saleId} AND id > #{after} ORDER BY id LIMIT #{limit}")
    List<Refund> ofSale(String saleId, String after, int limit);

    @Select(REFUNDS + "WHERE status IN ('DUE', 'FAILED') AND id < #{before} ORDER BY id DESC LIMIT #{limit}")
    List<Refund> owed(String before, int limit);

    @Select(REFUNDS + "WHERE id > #{after} AND id < #{before} ORDER BY id LIMIT #{limit}")
    List<Refund> between(String after, String before, int limit);
}
