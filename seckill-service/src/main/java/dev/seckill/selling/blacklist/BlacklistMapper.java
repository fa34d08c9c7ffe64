package dev.seckill.selling.blacklist;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.seckill.common.redis.Ban;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Arg;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of the blacklist. */
@Mapper
interface BlacklistMapper extends BaseMapper<BlacklistEntry> {
    String IN_FORCE = "NOT lifted AND (expires_at IS NULL OR expires_at > #{now})";

    /** Reads the current revision and locks it until the commit, so that revisions become visible in order. */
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

    /** The columns are listed because matching them by name would be most of the cost of publishing a large import. */
    @Arg(column = "id", javaType = Long.class)
    @Arg(column = "type", javaType = Ban.Type.class)
    @Arg(column = "value", javaType = String.class)
    @Arg(column = "reason", javaType = String.class)
    @Arg(column = "expires_at", javaType = Instant.class)
    @Arg(column = "created_at", javaType = Instant.class)
    @Arg(column = "lifted", javaType = boolean.class)
    @Arg(column = "revision", javaType = long.class)
    @Select("SELECT * FROM blacklist WHERE revision > #{revision} ORDER BY revision LIMIT #{limit}")
    List<BlacklistEntry> changedAfter(long revision, int limit);

    /** Lists the bans whose value or reason contains the text, and whose value is the given one. An empty string matches any. */
    @Select("""
            <script>
            SELECT * FROM blacklist WHERE id &lt; #{before}
            <if test="!value.isEmpty()">AND type IN ('BUYER', 'IP') AND value = #{value}</if>
            <if test="!text.isEmpty()">
              AND (LOCATE(LOWER(#{text}), LOWER(CONVERT(value USING utf8mb4))) OR LOCATE(LOWER(#{text}), LOWER(reason)))
            </if>
            AND
            """ + IN_FORCE + " ORDER BY id DESC LIMIT #{limit}</script>")
    List<BlacklistEntry> inForce(String text, String value, long before, Instant now, int limit);

    @Select("""
            <script>
            SELECT value FROM blacklist FORCE INDEX (by_ban) WHERE type = 'BUYER' AND value IN
            <foreach collection="buyerIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            AND
            """ + IN_FORCE + "</script>")
    List<String> bannedAmong(List<String> buyerIds, Instant now);

    @Select("SELECT * FROM blacklist WHERE type = 'BUYER' AND value = #{buyerId}")
    Optional<BlacklistEntry> ofBuyer(String buyerId);

    @Update(
            "UPDATE blacklist SET value = #{pseudonym}, reason = NULL WHERE id = #{id} AND revision = #{revision} AND lifted")
    int eraseLifted(long id, long revision, String pseudonym);
}
