package dev.seckill.selling.blacklist;

import dev.seckill.common.redis.Ban;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of the blacklist. */
@Mapper
interface BlacklistRows {
    String IN_FORCE = "NOT lifted AND (expires_at IS NULL OR expires_at > #{now})";

    @Select("SELECT revision FROM blacklist_revision")
    long revision();

    /** Locked until the commit, so that revisions become visible in their order. */
    @Select("SELECT revision FROM blacklist_revision FOR UPDATE")
    long lockRevision();

    @Update("UPDATE blacklist_revision SET revision = #{revision}")
    void setRevision(long revision);

    @Select("SELECT COUNT(*) FROM blacklist WHERE type = 'IP' AND value LIKE '%/%' AND " + IN_FORCE)
    long countRangesInForce(Instant now);

    @Insert("""
            INSERT INTO blacklist (type, value, reason, expires_at, created_at, lifted, revision)
            VALUES (#{ban.type}, #{ban.value}, #{reason}, #{expiresAt}, #{now}, FALSE, #{revision})
            ON DUPLICATE KEY UPDATE created_at = IF(lifted, #{now}, created_at), reason = #{reason},
              expires_at = #{expiresAt}, lifted = FALSE, revision = #{revision}""")
    void put(Ban ban, @Nullable String reason, @Nullable Instant expiresAt, Instant now, long revision);

    @Update("UPDATE blacklist SET lifted = TRUE, revision = #{revision} WHERE id = #{id}")
    int lift(long id, long revision);

    @Select("SELECT * FROM blacklist WHERE revision > #{revision} ORDER BY revision LIMIT #{limit}")
    List<BlacklistEntry> changedAfter(long revision, int limit);

    @Select("SELECT * FROM blacklist WHERE id < #{before} AND " + IN_FORCE + " ORDER BY id DESC LIMIT #{limit}")
    List<BlacklistEntry> inForce(long before, Instant now, int limit);

    @Select("SELECT COUNT(*) FROM blacklist")
    long count();

    @Select("""
            <script>
            SELECT value FROM blacklist FORCE INDEX (by_ban) WHERE type = 'BUYER' AND value IN
            <foreach collection="buyerIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            AND
            """ + IN_FORCE + "</script>")
    List<String> bannedAmong(List<String> buyerIds, Instant now);
}
