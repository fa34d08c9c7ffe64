package dev.seckill.ordering.event.resend;

import dev.seckill.ordering.event.EventBatch;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL that sends a sale's events again. */
@Mapper
interface EventResendMapper {
    record Logged(long events, long lastNumber) {}

    record Resend(String saleId, long afterNumber, long lastNumber) {}

    @Select("""
            SELECT COALESCE(SUM(events), 0) AS events, COALESCE(MAX(number), 0) AS last_number
            FROM event_batches WHERE sale_id = #{saleId}""")
    Logged logged(String saleId);

    @Insert("""
            INSERT INTO event_resends (sale_id, after_number, last_number) VALUES (#{saleId}, 0, #{lastNumber})
            ON DUPLICATE KEY UPDATE after_number = 0, last_number = #{lastNumber}""")
    void start(String saleId, long lastNumber);

    @Select("SELECT sale_id FROM event_resends")
    List<String> sales();

    @Select("SELECT * FROM event_resends WHERE sale_id = #{saleId} FOR UPDATE")
    Optional<Resend> lock(String saleId);

    @Select("""
            SELECT sale_id, number, bodies FROM event_batches FORCE INDEX (by_sale)
            WHERE sale_id = #{resend.saleId} AND number > #{resend.afterNumber} AND number <= #{resend.lastNumber}
            ORDER BY number LIMIT #{limit}""")
    List<EventBatch> next(Resend resend, int limit);

    @Update("UPDATE event_resends SET after_number = #{number} WHERE sale_id = #{saleId}")
    void advance(String saleId, long number);

    @Delete("DELETE FROM event_resends WHERE sale_id = #{saleId}")
    void finish(String saleId);
}
