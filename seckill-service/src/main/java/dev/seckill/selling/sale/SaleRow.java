package dev.seckill.selling.sale;

import com.baomidou.mybatisplus.annotation.TableName;
import dev.seckill.common.feed.DrawCommitment;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.json.Json;
import dev.seckill.common.sale.Offer;
import dev.seckill.common.sale.SaleTerms;
import java.time.Instant;

/** A row of the catalogue's sales, with the terms as JSON. */
@TableName("sales")
record SaleRow(
        String id,
        long number,
        long version,
        SaleSnapshot.OperatorState switchPosition,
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
        SaleTerms parsed = Json.read(terms, SaleTerms.class);
        DrawCommitment draw = parsed.offer().mode() == Offer.Mode.DRAW ? DrawCommitment.of(seed, drawn) : null;
        return new Sale(
                new SaleSnapshot(ref, version, switchPosition, stock, parsed, draw), number, closed, createdAt, seed);
    }
}
