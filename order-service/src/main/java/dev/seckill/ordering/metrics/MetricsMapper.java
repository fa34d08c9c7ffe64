package dev.seckill.ordering.metrics;

import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The SQL behind the metrics. */
@Mapper
public interface MetricsMapper {
    record Waiting(long refundsDue, long refundsFailed, long unmatchedPayments, long unsentEvents) {}

    record Status(String variableName, long value) {}

    @Select("""
            SELECT (SELECT COUNT(*) FROM refunds WHERE status = 'DUE') AS refunds_due,
              (SELECT COUNT(*) FROM refunds WHERE status = 'FAILED') AS refunds_failed,
              (SELECT COUNT(*) FROM payments LEFT JOIN refunds USING (order_id, payment_id)
                WHERE outcome = 'UNMATCHED' AND refunds.id IS NULL) AS unmatched_payments,
              (SELECT COUNT(*) FROM event_outbox) AS unsent_events""")
    Waiting waiting();

    @Select("SHOW GLOBAL STATUS LIKE 'Questions'")
    Status queries();
}
