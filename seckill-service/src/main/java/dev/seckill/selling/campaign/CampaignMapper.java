package dev.seckill.selling.campaign;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.seckill.common.id.CampaignRef;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of the catalogue's campaigns. */
@Mapper
interface CampaignMapper extends BaseMapper<CampaignRow> {

    default Optional<CampaignRow> findByKey(String key) {
        return selectList(new QueryWrapper<CampaignRow>().eq("idempotency_key", key)).stream()
                .findAny();
    }

    @Insert("""
            INSERT INTO campaigns (id, shard_database, buckets, terms, currency, idempotency_key, request_digest, created_at)
            VALUES (#{ref.id}, #{ref.database}, #{ref.buckets}, #{terms}, #{currency}, #{key}, #{digest}, #{now})""")
    void add(
            CampaignRef ref, String terms, @Nullable String currency, @Nullable String key, String digest, Instant now);

    @Insert("""
            INSERT INTO campaigns (id, shard_database, buckets, terms, currency, request_digest, created_at)
            VALUES (#{ref.id}, #{ref.database}, #{ref.buckets}, #{terms}, #{currency}, '', #{now})
            ON DUPLICATE KEY UPDATE terms = #{terms}, currency = #{currency}""")
    void putCopy(CampaignRef ref, String terms, @Nullable String currency, Instant now);

    @Select("SELECT * FROM campaigns WHERE id = #{id} FOR UPDATE")
    Optional<CampaignRow> lock(String id);

    @Update("UPDATE campaigns SET terms = #{terms}, currency = #{currency} WHERE id = #{id}")
    void edit(String id, String terms, @Nullable String currency);

    @Update("""
            UPDATE sales SET campaign_terms = #{terms}, version = version + 1
            WHERE campaign_id = #{id} AND switch_position <> 'PURGED'""")
    void copyTermsToSales(String id, String terms);

    @Select("SELECT * FROM campaigns WHERE number < #{before} ORDER BY number DESC LIMIT #{limit}")
    List<CampaignRow> newestFirst(long before, int limit);

    @Select("SELECT * FROM campaigns c WHERE EXISTS (SELECT 1 FROM sales WHERE campaign_id = c.id AND closed = FALSE)")
    List<CampaignRow> withUnclosedSales();

    @Select("SELECT EXISTS (SELECT 1 FROM sales WHERE campaign_id = #{id} AND closed = FALSE)")
    boolean hasUnclosedSales(String id);

    @Delete("""
            DELETE FROM campaigns WHERE id = #{id}
              AND NOT EXISTS (SELECT 1 FROM sales WHERE campaign_id = #{id} AND switch_position <> 'PURGED')""")
    int deleteIfEmpty(String id);
}
