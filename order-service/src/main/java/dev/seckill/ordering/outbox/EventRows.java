package dev.seckill.ordering.outbox;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

/** The SQL of the event outbox. */
public interface EventRows {
    record EventRow(long id, String saleId, String body) {}

    @Insert("""
            <script>
            INSERT INTO event_outbox (sale_id, body) VALUES
            <foreach collection="events" item="event" separator=",">(#{event.saleId}, #{event.body})</foreach>
            </script>""")
    void add(@Param("events") List<EventRow> events);

    @Select("SELECT * FROM event_outbox ORDER BY id LIMIT #{limit} FOR UPDATE SKIP LOCKED")
    List<EventRow> lockOldest(int limit);

    @Delete("""
            <script>
            DELETE FROM event_outbox
            WHERE id IN <foreach collection="events" item="event" open="(" separator="," close=")">#{event.id}</foreach>
            </script>""")
    void delete(@Param("events") List<EventRow> events);
}
