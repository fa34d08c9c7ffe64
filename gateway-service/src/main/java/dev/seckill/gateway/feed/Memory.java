package dev.seckill.gateway.feed;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.feed.BlacklistSnapshot;
import dev.seckill.common.feed.FeedEntry;
import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.gateway.blacklist.Blacklist;
import dev.seckill.gateway.funnel.Funnel;
import dev.seckill.gateway.redis.Redis;
import dev.seckill.gateway.sale.KnownSales;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** All that the gateway knows of each lane, kept fresh by polling the feed. */
@Component
public class Memory {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
    private static final String ENTRIES_PER_READ = "200";

    @SuppressWarnings("rawtypes")
    private static final RedisScript<List> FEED_READ = Redis.script("feed_read", List.class);

    private static final Logger log = LoggerFactory.getLogger(Memory.class);

    private final Redis redis;
    private final Map<Lane, KnownSales> sales;
    private final Map<Lane, Blacklist> blacklists;
    private final Map<Lane, String> versions = new ConcurrentHashMap<>();

    Memory(Redis redis, Funnel funnel, Loops loops) {
        this.redis = redis;
        this.sales = Lane.each(lane -> new KnownSales(funnel));
        this.blacklists = Lane.each(lane -> new Blacklist(lane, redis));
        loops.inEachLane(POLL_INTERVAL, "feed", this::catchUp);
    }

    public KnownSales sales(Lane lane) {
        return requireNonNull(sales.get(lane));
    }

    public Blacklist blacklist(Lane lane) {
        return requireNonNull(blacklists.get(lane));
    }

    private void catchUp(Lane lane) {
        List<?> reply;
        do {
            String since = versions.getOrDefault(lane, "0");
            reply = redis.call(
                    template -> template.execute(FEED_READ, new LaneKeys(lane).feed(), since, ENTRIES_PER_READ));
            for (int i = 2; i < reply.size(); i += 2) {
                take(lane, (String) reply.get(i), (String) reply.get(i + 1));
            }
            versions.put(lane, (String) reply.getFirst());
        } while (reply.get(1).equals("MORE"));
        sales(lane).caughtUp(reply.get(1).equals("COMPLETE"));
    }

    private void take(Lane lane, String name, String json) {
        try {
            FeedEntry.read(name, json).ifPresent(entry -> {
                switch (entry) {
                    case SaleSnapshot sale -> sales(lane).take(sale);
                    case StockLevel level -> sales(lane).take(level);
                    case HolderFilter holders -> sales(lane).take(holders);
                    case BlacklistSnapshot blacklist -> blacklist(lane).take(blacklist);
                }
            });
        } catch (RuntimeException e) {
            // One damaged entry must not freeze every other sale as it last was.
            log.error("Passing over the feed's entry {}", name, e);
        }
    }
}
