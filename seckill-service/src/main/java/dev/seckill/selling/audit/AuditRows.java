package dev.seckill.selling.audit;

import dev.seckill.common.audit.AuditEntry;
import dev.seckill.common.audit.AuditSql;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The SQL of what operators did to the catalogue. */
@Mapper
interface AuditRows {
    @Insert(AuditSql.ADD)
    int add(AuditEntry entry);

    @Select(AuditSql.NEWEST_FIRST)
    List<AuditEntry> newestFirst(String before, int limit);
}
