package dev.seckill.selling.campaign;

import com.baomidou.mybatisplus.annotation.TableName;
import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of the catalogue's campaigns, with the terms as JSON. */
@TableName("campaigns")
record CampaignRow(
        String id,
        long number,
        int shardDatabase,
        int buckets,
        String terms,
        @Nullable String currency,
        String requestDigest,
        Instant createdAt) {

    Campaign in(Lane lane) {
        return new Campaign(
                new CampaignRef(lane, id, shardDatabase, buckets),
                Json.read(terms, CampaignTerms.class),
                currency,
                number,
                createdAt);
    }
}
