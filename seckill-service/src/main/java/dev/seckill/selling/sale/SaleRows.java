package dev.seckill.selling.sale;

import dev.seckill.common.feed.Draw;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleSnapshot.Switch;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.json.Json;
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
interface SaleRows {
    record Row(
            String id,
            long number,
            long version,
            Switch switchPosition,
            boolean closed,
            int stock,
            int buckets,
            int shardDatabase,
            int shardTable,
            String terms,
            String seed,
            boolean drawn,
            String requestDigest,
            Instant createdAt) {
        Sale in(Lane lane) {
            var ref = new SaleRef(lane, id, new Shard(shardDatabase, shardTable), buckets);
            SaleTerms read = Json.read(terms, SaleTerms.class);
            Draw draw = read.mode() == SaleTerms.Mode.DRAW ? Draw.of(seed, drawn) : null;
            return new Sale(
                    new SaleSnapshot(ref, version, switchPosition, stock, read, draw), number, closed, createdAt, seed);
        }
    }

    @Insert("""
            INSERT INTO sales (id, version, switch_position, closed, stock, buckets, shard_database, shard_table, terms,
              seed, idempotency_key, request_digest, created_at)
            VALUES (#{ref.id}, 1, 'ON', FALSE, #{stock}, #{ref.buckets}, #{ref.shard.database}, #{ref.shard.table},
              #{terms}, #{seed}, #{key}, #{digest}, #{now})""")
    int add(SaleRef ref, int stock, String terms, String seed, @Nullable String key, String digest, Instant now);

    @Select("SELECT * FROM sales WHERE id = #{id}")
    Optional<Row> find(String id);

    @Select("SELECT * FROM sales WHERE id = #{id} FOR UPDATE")
    Row lock(String id);

    @Select("SELECT * FROM sales WHERE closed = FALSE")
    List<Row> unclosed();

    /** A closed sale is closed anew, which takes its terms to the ledger: they still govern its orders. */
    @Update("UPDATE sales SET terms = #{terms}, closed = FALSE, version = version + 1 WHERE id = #{id}")
    void edit(String id, String terms);

    @Select("SELECT * FROM sales WHERE idempotency_key = #{key}")
    Optional<Row> findByKey(String key);

    @Select("""
            SELECT * FROM sales WHERE number < #{before} AND switch_position <> 'PURGED'
            ORDER BY number DESC LIMIT #{limit}""")
    List<Row> newestFirst(long before, int limit);

    @Select("SELECT id, version, shard_database FROM sales WHERE closed = #{closed}")
    List<SaleVersion> versions(boolean closed);

    @Select("SELECT COUNT(*) FROM sales WHERE closed = TRUE")
    long countClosed();

    @Update("""
            UPDATE sales SET switch_position = #{position}, version = version + 1
            WHERE id = #{id} AND switch_position NOT IN (#{position}, 'ENDED', 'PURGED')""")
    int turn(String id, Switch position);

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

    /** The row of a purged rehearsal is used again, so that its version goes on rising. */
    @Update("""
            UPDATE sales SET switch_position = 'ON', closed = FALSE, version = version + 1, stock = #{stock},
              terms = #{terms}, seed = #{seed}, drawn = FALSE, created_at = #{now}
            WHERE id = #{id} AND switch_position = 'PURGED' AND closed""")
    int reuse(String id, int stock, String terms, String seed, Instant now);
}
