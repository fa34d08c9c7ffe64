package dev.seckill.selling.sale;

import com.baomidou.mybatisplus.annotation.TableName;
import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.feed.DrawCommitment;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.json.Json;
import dev.seckill.common.sale.Offer;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.selling.beacon.Quicknet;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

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
        @Nullable String campaignId,
        @Nullable String campaignTerms,
        String seed,
        boolean drawn,
        @Nullable String beaconSignature,
        DrawCommitment.@Nullable BeaconProblem beaconProblem,
        String requestDigest,
        Instant createdAt) {
    Sale in(Lane lane) {
        var ref = new SaleRef(lane, id, new Shard(shardDatabase, shardTable), buckets, campaignId);
        SaleSnapshot.InCampaign campaign = campaignTerms == null
                ? null
                : new SaleSnapshot.InCampaign(Json.read(campaignTerms, CampaignTerms.class), number);
        SaleTerms parsed = Json.read(terms, SaleTerms.class);
        DrawCommitment.Beacon beacon = parsed.offer().usesBeacon()
                ? new DrawCommitment.Beacon(
                        Quicknet.roundFor(parsed.window().startsAt()), beaconSignature, beaconProblem)
                : null;
        DrawCommitment draw = parsed.offer().mode() == Offer.Mode.DRAW ? DrawCommitment.of(seed, drawn, beacon) : null;
        return new Sale(
                new SaleSnapshot(ref, version, switchPosition, stock, parsed, draw, campaign),
                number,
                closed,
                createdAt,
                seed);
    }
}
