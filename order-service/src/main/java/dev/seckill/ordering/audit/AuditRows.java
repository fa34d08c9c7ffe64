package dev.seckill.ordering.audit;

import dev.seckill.common.audit.AuditEntry;
import dev.seckill.common.audit.AuditSql;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;

/** The SQL of what operators did to orders. */
public interface AuditRows {
    @Insert(AuditSql.ADD)
    void add(AuditEntry entry);

    @Select(AuditSql.NEWEST_FIRST)
    List<AuditEntry> newestFirst(String before, int limit);
}
