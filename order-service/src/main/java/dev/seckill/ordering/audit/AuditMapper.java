package dev.seckill.ordering.audit;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.seckill.common.audit.AuditFilter;
import dev.seckill.common.audit.AuditLog;
import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;

/** Reads and writes the audit log of an order database. */
@Mapper
public interface AuditMapper extends BaseMapper<AuditLog> {
    default List<AuditLog> newestFirst(AuditFilter filter, String before, int limit) {
        return selectList(new QueryWrapper<AuditLog>()
                .allEq(filter.byColumn())
                .lt("id", before)
                .orderByDesc("id")
                .last("LIMIT " + limit));
    }

    default List<AuditLog> ofTargets(Collection<String> targets) {
        return selectList(new QueryWrapper<AuditLog>().in("target", targets).orderByAsc("id"));
    }
}
