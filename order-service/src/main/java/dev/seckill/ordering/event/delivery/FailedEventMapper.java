package dev.seckill.ordering.event.delivery;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of the events that the shop's URL has refused. */
@Mapper
public interface FailedEventMapper extends BaseMapper<FailedEvent> {
    default Optional<FailedEvent> find(String id) {
        return Optional.ofNullable(selectById(id));
    }

    default List<FailedEvent> newestFirst(String before, int limit) {
        return selectList(new QueryWrapper<FailedEvent>()
                .lt("id", before)
                .orderByDesc("id")
                .last("LIMIT " + limit));
    }

    default List<FailedEvent> ofSubjects(Collection<String> subjects) {
        return selectList(new QueryWrapper<FailedEvent>().in("subject", subjects));
    }

    /** Inserts the event, and tolerates a duplicate because Kafka may redeliver an event that is already stored. */
    @Insert("""
            INSERT INTO failed_events (id, event_id, subject, sale_id, body, attempts, last_error, failed_at, retry_at)
            VALUES (#{id}, #{eventId}, #{subject}, #{saleId}, #{body}, #{attempts}, #{lastError}, #{failedAt}, #{retryAt})
            ON DUPLICATE KEY UPDATE event_id = event_id""")
    void add(FailedEvent event);

    @Select("""
            <script>
            SELECT DISTINCT subject FROM failed_events
            WHERE subject IN <foreach collection="subjects" item="it" open="(" separator="," close=")">#{it}</foreach>
            </script>""")
    Set<String> subjectsAmong(@Param("subjects") Set<String> subjects);

    @Select("SELECT COUNT(*) FROM (SELECT 1 FROM failed_events LIMIT 1) first")
    boolean any();

    /** Returns the events that are due for a retry, taking only the earliest event of each subject. */
    @Select("""
            SELECT * FROM failed_events due FORCE INDEX (by_retry_time)
            WHERE retry_at <= #{now} AND NOT EXISTS (
              SELECT 1 FROM failed_events earlier WHERE earlier.subject = due.subject AND earlier.number < due.number)
            ORDER BY retry_at LIMIT #{limit}""")
    List<FailedEvent> due(Instant now, int limit);

    /** Leases a due event. If several instances have read the same event, the update succeeds for only one. */
    @Update("UPDATE failed_events SET retry_at = #{until} WHERE id = #{id} AND retry_at = #{dueAt}")
    int lease(String id, Instant dueAt, Instant until);

    @Update("UPDATE failed_events SET attempts = attempts + 1, last_error = #{error} WHERE id = #{id}")
    void countFailure(String id, String error);

    /**
     * Reschedules all of a subject's events together, so that the query for due events does not scan those that are
     * blocked.
     */
    @Update("UPDATE failed_events SET retry_at = #{time} WHERE subject = #{subject}")
    void reschedule(String subject, Instant time);

    @Update("UPDATE failed_events SET retry_at = LEAST(retry_at, #{now})")
    int makeAllDue(Instant now);
}
