package dev.seckill.selling.audit;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.seckill.common.audit.AuditFilter;
import dev.seckill.common.audit.AuditLog;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

/** Reads and writes the audit log of the catalogue. */
@Mapper
interface AuditMapper extends BaseMapper<AuditLog> {
    default List<AuditLog> newestFirst(AuditFilter filter, String before, int limit) {
        return selectList(query(filter, before, limit));
    }

    default List<AuditLog> ofRehearsals(AuditFilter filter, String before, int limit) {
        return selectList(query(filter, before, limit).likeRight("action", "rehearsal."));
    }

    private static QueryWrapper<AuditLog> query(AuditFilter filter, String before, int limit) {
        return new QueryWrapper<AuditLog>()
                .allEq(filter.byColumn())
                .lt("id", before)
                .orderByDesc("id")
                .last("LIMIT " + limit);
    }

    @Update("UPDATE audit_log SET details = '{}' WHERE target = #{target} AND action LIKE CONCAT(#{actionPrefix}, '%')")
    void eraseDetails(String actionPrefix, String target);
}
