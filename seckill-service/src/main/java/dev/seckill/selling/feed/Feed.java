package dev.seckill.selling.feed;

import dev.seckill.common.feed.FeedEntry;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Script;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** What the gateways poll. Of two entries under one name the higher rank stays, whichever is written last. */
@Component
public class Feed {
    /** In the feed's head. It is there only once every sale is, and it moves when a sale closes. */
    private static final String CLOSED_SALES = "closedSales";

    private final Redis redis;

    Feed(Redis redis) {
        this.redis = redis;
    }

    public void publish(SaleSnapshot sale) {
        publish(sale.ref().lane(), sale, sale.version());
    }

    public void publish(Lane lane, FeedEntry entry, long rank) {
        redis.await(redis.send(
                Script.FEED_PUBLISH, new LaneKeys(lane).feed(), List.of(entry.name(), rank, Json.write(entry))));
    }

    /** The rank of a measurement. Take it before measuring. */
    long ticket(Lane lane) {
        return Long.parseLong(
                redis.await(redis.<String>send(Script.FEED_TICKET, List.of(new LaneKeys(lane).feedHead()), List.of())));
    }

    public <E extends FeedEntry> Optional<E> read(Lane lane, String name, Class<E> type) {
        return Optional.ofNullable(redis.call(commands -> commands.hget(new LaneKeys(lane).feedEntries(), name)))
                .map(json -> Json.read(json, type));
    }

    /** For each name, -1 if it has no entry. */
    public List<Long> ranks(Lane lane, List<String> names) {
        return redis
                .call(commands -> commands.hmget(new LaneKeys(lane).feedRanks(), names.toArray(String[]::new)))
                .stream()
                .map(rank -> Long.parseLong(rank.getValueOrElse("-1")))
                .toList();
    }

    /** How many sales were closed when the feed was last found whole. Empty if it never was, or has been lost. */
    public Optional<Long> wholeAt(Lane lane) {
        return Optional.ofNullable(redis.call(commands -> commands.hget(new LaneKeys(lane).feedHead(), CLOSED_SALES)))
                .map(Long::valueOf);
    }

    void markWhole(Lane lane, long closedSales) {
        redis.call(commands -> commands.hset(new LaneKeys(lane).feedHead(), CLOSED_SALES, Long.toString(closedSales)));
    }
}
