package dev.seckill.ordering.event;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** The SQL of the event outbox. */
@Mapper
public interface OutboxMapper {
    record EventRow(
            long id, String saleId, String body, @Nullable String trace) {}

    @Select("SELECT COUNT(*) FROM (SELECT 1 FROM event_outbox LIMIT 1) first")
    boolean any();

    @CanIgnoreReturnValue
    @Select("SELECT id FROM event_relay FOR UPDATE")
    int lockRelay();

    /**
     * Reads the oldest events without locks, and so from one snapshot, in which an order's event never appears without
     * its earlier ones.
     */
    @Select("SELECT * FROM event_outbox ORDER BY id LIMIT #{limit}")
    List<EventRow> oldest(int limit);

    @Delete("""
            <script>
            DELETE FROM event_outbox
            WHERE id IN <foreach collection="events" item="event" open="(" separator="," close=")">#{event.id}</foreach>
            </script>""")
    void delete(@Param("events") List<EventRow> events);

    @Select("SELECT COALESCE(MAX(number), 0) FROM event_batches")
    long lastBatchNumber();
}
