package dev.seckill.ordering.privacy;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL that finds a buyer, and that reads the stored events which may name them. */
@Mapper
interface PrivacyMapper {

    record Stored(long number, String text) {}

    /** Entries have no index by buyer alone, so each sale with a line is looked up. */
    @Select("""
            SELECT e.sale_id FROM ledger_sales s STRAIGHT_JOIN entries e FORCE INDEX (by_buyer)
            ON e.sale_id = s.id AND e.buyer_id = #{buyerId} WHERE s.waitlist""")
    List<String> saleOfEachEntry(String buyerId);

    @Update("UPDATE ledger_sales SET erasures = erasures + 1 WHERE id = #{saleId}")
    void countErasure(String saleId);

    @Select("SELECT id AS number, body AS text FROM event_outbox WHERE sale_id = #{saleId}")
    List<Stored> unsentEvents(String saleId);

    @Select("""
            SELECT number, bodies AS text FROM event_batches FORCE INDEX (by_sale)
            WHERE sale_id = #{saleId} AND number > #{after} ORDER BY number LIMIT #{limit}""")
    List<Stored> batches(String saleId, long after, int limit);

    @Select(
            "SELECT number, bodies AS text FROM event_batches WHERE number = #{number} AND sale_id = #{saleId} FOR UPDATE")
    Optional<Stored> lockBatch(String saleId, long number);

    @Update("UPDATE event_batches SET bodies = #{bodies} WHERE number = #{number} AND sale_id = #{saleId}")
    void setBatch(String saleId, long number, String bodies);
}
