package dev.seckill.selling.snapshot;

import dev.seckill.common.feed.ArchivedSale;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of the archive of closed sales. */
@Mapper
interface ArchiveMapper {

    String COLUMNS = "SELECT id, version, start_millis, campaign_id, visibility FROM archived_sales";
    String IDS =
            " id IN <foreach collection=\"sales\" item=\"it\" open=\"(\" separator=\",\" close=\")\">#{it.id}</foreach></script>";

    /** Their sum grows by one for each sale that closes, and does not change when sales are archived. */
    record Counts(long closed, long revision) {}

    @Select(
            "SELECT (SELECT COUNT(*) FROM sales WHERE closed = TRUE AND archived = FALSE) AS closed, revision FROM archive_revision")
    Counts counts();

    @Select("SELECT revision FROM archive_revision FOR UPDATE")
    long lockRevision();

    @Update("UPDATE archive_revision SET revision = revision + #{sales}")
    void advance(int sales);

    /** A campaign that is still running keeps its closed waves in memory, because its page shows them. */
    @Select("""
            SELECT id FROM sales s FORCE INDEX (by_archived) WHERE closed = TRUE AND archived = FALSE
              AND NOT EXISTS (SELECT 1 FROM sales other WHERE other.campaign_id = s.campaign_id AND other.closed = FALSE)
            ORDER BY number DESC LIMIT #{limit} OFFSET #{newest}""")
    List<String> closedBefore(int newest, int limit);

    @Update("<script>UPDATE sales SET archived = TRUE WHERE" + IDS)
    void markArchived(@Param("sales") List<ArchivedSale> sales);

    @Insert("""
            <script>
            REPLACE INTO archived_sales (id, version, start_millis, campaign_id, visibility, in_feed) VALUES
            <foreach collection="sales" item="it" separator=",">(#{it.id}, #{it.version}, #{it.startMillis}, #{it.campaignId}, #{it.visibility}, TRUE)</foreach>
            </script>""")
    void put(@Param("sales") List<ArchivedSale> sales);

    @Select(COLUMNS)
    List<ArchivedSale> all();

    @Select(COLUMNS + " WHERE in_feed = TRUE LIMIT #{limit}")
    List<ArchivedSale> stillInFeed(int limit);

    @Update("<script>UPDATE archived_sales SET in_feed = FALSE WHERE" + IDS)
    int markOutOfFeed(@Param("sales") List<ArchivedSale> sales);
}
