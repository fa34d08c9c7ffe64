package dev.seckill.gateway.snapshot;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.feed.AllowanceMark;
import dev.seckill.common.feed.ArchiveIndex;
import dev.seckill.common.feed.BlacklistSnapshot;
import dev.seckill.common.feed.FeedEntry;
import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Lane;
import dev.seckill.gateway.metrics.ClaimFunnel;
import dev.seckill.gateway.redis.RedisExecutor;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The sales and bans of each lane, held in memory so that a claim can be refused without any I/O. */
@Component
public class SnapshotCache {
    private final Map<Lane, SaleCache> sales;
    private final Map<Lane, BlacklistCache> blacklists;

    public SnapshotCache(RedisExecutor redis, ClaimFunnel funnel) {
        this.sales = Lane.each(lane -> new SaleCache(funnel));
        this.blacklists = Lane.each(lane -> new BlacklistCache(lane, redis));
    }

    public SaleCache sales(Lane lane) {
        return requireNonNull(sales.get(lane));
    }

    public BlacklistCache blacklist(Lane lane) {
        return requireNonNull(blacklists.get(lane));
    }

    public void apply(Lane lane, FeedEntry entry) {
        switch (entry) {
            case SaleSnapshot sale -> sales(lane).update(sale);
            case StockLevel level -> sales(lane).update(level);
            case HolderFilter holders -> sales(lane).update(holders);
            case AllowanceMark mark -> sales(lane).update(mark);
            case ArchiveIndex archive -> sales(lane).update(archive);
            case BlacklistSnapshot blacklist -> blacklist(lane).update(blacklist);
        }
    }
}
