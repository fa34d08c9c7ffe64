package dev.seckill.ordering.timeline;

import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** Finds an order's events. They are stored by sale, so that a payment writes no index for them, and are therefore searched for. */
@Mapper
interface TimelineMapper {

    record Batch(String bodies, boolean undelivered) {}

    @Select(
            "SELECT body FROM event_outbox WHERE sale_id = #{saleId} AND LOCATE(CAST(#{orderId} AS BINARY), CAST(body AS BINARY)) ORDER BY id")
    List<String> inOutbox(String saleId, String orderId);

    @Select("""
            SELECT b.bodies, u.number IS NOT NULL AS undelivered
            FROM event_batches b FORCE INDEX (by_sale) LEFT JOIN undelivered_batches u USING (sale_id, number)
            WHERE b.sale_id = #{saleId} AND LOCATE(CAST(#{orderId} AS BINARY), CAST(b.bodies AS BINARY)) ORDER BY b.number""")
    List<Batch> published(String saleId, String orderId);
}
