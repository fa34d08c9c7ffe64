package dev.seckill.ordering.event.delivery;

import dev.seckill.ordering.event.EventBatch;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

/** The SQL of the batches of events that are on their way to the shop's URL. */
@Mapper
interface UndeliveredBatchMapper {
    @Select("SELECT MAX(number) FROM undelivered_batches")
    Optional<Long> newestNumber();

    @Select("SELECT DISTINCT sale_id FROM undelivered_batches WHERE number <= #{number}")
    List<String> salesWithBatchesUpTo(long number);

    /** Returns the batches that are older than the given one of the same sale. */
    @Select("""
            <script>
            SELECT sale_id, number FROM undelivered_batches WHERE
            <foreach collection="batches" item="it" separator=" OR ">sale_id = #{it.saleId} AND #{it.number} > number</foreach>
            </script>""")
    List<EventBatch.Id> before(@Param("batches") Collection<EventBatch.Id> batches);

    @Select("""
            SELECT sale_id, number FROM undelivered_batches WHERE sale_id = #{saleId} AND number <= #{upTo}
            ORDER BY number LIMIT 1 FOR UPDATE""")
    Optional<EventBatch.Id> lockOldest(String saleId, long upTo);

    @Select("SELECT sale_id, number, bodies FROM event_batches WHERE number = #{number} AND sale_id = #{saleId}")
    Optional<EventBatch> read(EventBatch.Id batch);

    @Delete("""
            <script>
            DELETE FROM undelivered_batches WHERE
            <foreach collection="batches" item="it" separator=" OR ">sale_id = #{it.saleId} AND number = #{it.number}</foreach>
            </script>""")
    void delete(@Param("batches") Collection<EventBatch.Id> batches);
}
