package dev.seckill.selling.sale;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.seckill.common.feed.SaleSnapshot.OperatorState;
import dev.seckill.common.id.SaleRef;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of the catalogue's sales. Every change that Redis or the ledger must learn of raises the version. */
@Mapper
interface SaleMapper extends BaseMapper<SaleRow> {
    default Optional<SaleRow> find(String id) {
        return Optional.ofNullable(selectById(id));
    }

    default Optional<SaleRow> findByKey(String key) {
        return Optional.ofNullable(selectOne(new QueryWrapper<SaleRow>().eq("idempotency_key", key)));
    }

    default List<SaleRow> unclosed() {
        return selectList(new QueryWrapper<SaleRow>().eq("closed", false));
    }

    default long countClosed() {
        return selectCount(new QueryWrapper<SaleRow>().eq("closed", true));
    }

    @Insert("""
            INSERT INTO sales (id, version, switch_position, closed, stock, buckets, shard_database, shard_table, terms,
              seed, idempotency_key, request_digest, created_at)
            VALUES (#{ref.id}, 1, 'ON', FALSE, #{stock}, #{ref.buckets}, #{ref.shard.database}, #{ref.shard.table},
              #{terms}, #{seed}, #{key}, #{digest}, #{now})""")
    int add(SaleRef ref, int stock, String terms, String seed, @Nullable String key, String digest, Instant now);

    @Select("SELECT * FROM sales WHERE id = #{id} FOR UPDATE")
    SaleRow lock(String id);

    /**
     * Stores new terms. A closed sale is closed again, which copies the terms to the ledger, where they still govern
     * its orders.
     */
    @Update("UPDATE sales SET terms = #{terms}, closed = FALSE, version = version + 1 WHERE id = #{id}")
    void edit(String id, String terms);

    @Select("""
            SELECT * FROM sales WHERE number < #{before} AND switch_position <> 'PURGED'
            ORDER BY number DESC LIMIT #{limit}""")
    List<SaleRow> newestFirst(long before, int limit);

    @Select("SELECT id, version, shard_database FROM sales WHERE closed = #{closed}")
    List<SaleVersion> versions(boolean closed);

    @Update("""
            UPDATE sales SET switch_position = #{position}, version = version + 1
            WHERE id = #{id} AND switch_position NOT IN (#{position}, 'ENDED', 'PURGED')""")
    int setState(String id, OperatorState position);

    @Update("""
            UPDATE sales SET drawn = TRUE, version = version + 1
            WHERE id = #{id} AND version = #{version} AND switch_position = 'ON'""")
    int markDrawn(String id, long version);

    @Update("UPDATE sales SET closed = TRUE WHERE id = #{id} AND version = #{version}")
    int close(String id, long version);

    @Update("""
            UPDATE sales SET switch_position = 'PURGED', closed = FALSE, version = version + 1
            WHERE id = #{id} AND switch_position <> 'PURGED'""")
    int purge(String id);

    /** Reuses the row of a purged rehearsal, so that its version keeps increasing. */
    @Update("""
            UPDATE sales SET switch_position = 'ON', closed = FALSE, version = version + 1, stock = #{stock},
              terms = #{terms}, seed = #{seed}, drawn = FALSE, created_at = #{now}
            WHERE id = #{id} AND switch_position = 'PURGED' AND closed""")
    int reuse(String id, int stock, String terms, String seed, Instant now);
}
