package dev.seckill.selling.sale;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.seckill.common.feed.DrawCommitment;
import dev.seckill.common.feed.SaleSnapshot.OperatorState;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of the catalogue's sales. Every change that Redis or the ledger must learn of raises the version. */
@Mapper
interface SaleMapper extends BaseMapper<SaleRow> {
    String AMONG_IDS = """
            id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>""";

    default Optional<SaleRow> find(String id) {
        return Optional.ofNullable(selectById(id));
    }

    default Optional<SaleRow> findByKey(String key) {
        return selectList(new QueryWrapper<SaleRow>().eq("idempotency_key", key)).stream()
                .findAny();
    }

    default List<SaleRow> unclosed() {
        return selectList(new QueryWrapper<SaleRow>().eq("closed", false));
    }

    @Insert("""
            <script>
            INSERT INTO sales (id, version, switch_position, closed, stock, buckets, shard_database, shard_table, terms, seed,
                idempotency_key, request_digest, created_at, campaign_id, campaign_terms, loading_until)
            VALUES <foreach collection="sales" item="s" separator=",">
              (#{s.ref.id}, 1, 'ON', FALSE, #{s.stock}, #{s.ref.buckets}, #{s.ref.shard.database}, #{s.ref.shard.table},
                #{s.terms}, #{s.seed}, #{s.key}, #{s.digest}, #{now}, #{s.ref.campaignId}, #{s.campaignTerms}, #{loadingUntil})
            </foreach>
            </script>""")
    int add(List<NewSaleRow> sales, Instant now, @Nullable Instant loadingUntil);

    @Update("<script>UPDATE sales SET loading_until = NULL WHERE " + AMONG_IDS + "</script>")
    int endLoading(@Param("ids") List<String> ids);

    @Select("SELECT * FROM sales FORCE INDEX (by_campaign) WHERE campaign_id = #{campaignId} ORDER BY number")
    List<SaleRow> ofCampaign(String campaignId);

    @Select("""
            SELECT id, version, shard_database FROM sales FORCE INDEX (by_campaign)
            WHERE campaign_id = #{campaignId} AND switch_position <> 'PURGED' FOR UPDATE""")
    List<SaleVersion> lockVersionsOfCampaign(String campaignId);

    @Select("SELECT COUNT(*) FROM sales WHERE campaign_id = #{campaignId} AND switch_position <> 'PURGED'")
    int countOfCampaign(String campaignId);

    @Select("SELECT * FROM sales WHERE id = #{id} FOR UPDATE")
    SaleRow lock(String id);

    @Select("<script>SELECT * FROM sales WHERE " + AMONG_IDS + " FOR UPDATE</script>")
    List<SaleRow> lockAll(@Param("ids") List<String> ids);

    /**
     * Stores new terms. A closed sale is closed again, which copies the terms to the ledger, where they still govern
     * its orders.
     */
    @Update(
            "UPDATE sales SET terms = #{terms}, closed = FALSE, loading_until = NULL, version = version + 1 WHERE id = #{id}")
    void edit(String id, String terms);

    /** Stores the new terms of sales that have not ended, by their ids. */
    @Update("""
            <script>
            UPDATE sales SET version = version + 1, loading_until = NULL, terms = CASE id
              <foreach collection="terms" index="id" item="json">WHEN #{id} THEN #{json} </foreach> END
            WHERE id IN <foreach collection="terms" index="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    void editAll(@Param("terms") Map<String, String> terms);

    @Select("""
            <script>
            SELECT * FROM sales WHERE number &lt; #{before} AND switch_position != 'PURGED'
            <if test="!campaignId.isEmpty()">AND campaign_id = #{campaignId}</if>
            ORDER BY number DESC LIMIT #{limit}
            </script>""")
    List<SaleRow> newestFirst(String campaignId, long before, int limit);

    @Select("""
            SELECT id, version, shard_database FROM sales
            WHERE closed = FALSE AND (loading_until IS NULL OR loading_until < #{now})""")
    List<SaleVersion> toReconcile(Instant now);

    @Select(
            "SELECT id, version, shard_database FROM sales WHERE closed = #{closed} AND (archived = FALSE OR NOT #{closed})")
    List<SaleVersion> versions(boolean closed);

    default int setState(String id, OperatorState position) {
        return setStateOfAll(List.of(id), position);
    }

    @Update("""
            <script>
            UPDATE sales SET switch_position = #{position}, version = version + 1
            WHERE switch_position NOT IN (#{position}, 'ENDED', 'PURGED') AND
            """ + AMONG_IDS + "</script>")
    int setStateOfAll(List<String> ids, OperatorState position);

    @Update("""
            UPDATE sales SET drawn = TRUE, beacon_signature = #{beaconSignature}, beacon_problem = NULL, version = version + 1
            WHERE id = #{id} AND version = #{version} AND switch_position = 'ON'""")
    int markDrawn(String id, long version, @Nullable String beaconSignature);

    @Update("""
            UPDATE sales SET beacon_problem = #{problem}, version = version + 1
            WHERE id = #{id} AND version = #{version} AND switch_position = 'ON'""")
    int setBeaconProblem(String id, long version, DrawCommitment.@Nullable BeaconProblem problem);

    @Update("UPDATE sales SET closed = TRUE, archived = FALSE WHERE id = #{id} AND version = #{version}")
    int close(String id, long version);

    @Update("""
            UPDATE sales SET switch_position = 'PURGED', closed = FALSE, version = version + 1
            WHERE id = #{id} AND switch_position <> 'PURGED'""")
    int purge(String id);

    @Update("""
            UPDATE sales SET switch_position = 'PURGED', closed = FALSE, version = version + 1
            WHERE campaign_id = #{campaignId} AND switch_position <> 'PURGED'""")
    void purgeCampaign(String campaignId);

    /** Reuses the row of a purged rehearsal, so that its version keeps increasing. */
    @Update("""
            UPDATE sales SET switch_position = 'ON', closed = FALSE, version = version + 1, stock = #{s.stock},
                terms = #{s.terms}, campaign_terms = #{s.campaignTerms}, seed = #{s.seed}, drawn = FALSE, created_at = #{now},
                loading_until = #{loadingUntil}, beacon_signature = NULL, beacon_problem = NULL
            WHERE id = #{s.ref.id} AND switch_position = 'PURGED' AND closed""")
    int reuse(@Param("s") NewSaleRow sale, Instant now, @Nullable Instant loadingUntil);
}
