package dev.seckill.selling.snapshot;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.feed.AllowanceMark;
import dev.seckill.common.feed.ArchivedSale;
import dev.seckill.common.feed.FeedEntry;
import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/**
 * The feed in Redis that the gateways poll. Of two entries with one name, the higher rank wins, whichever is written
 * last.
 */
@Component
public class SnapshotFeed {
    /**
     * A field of the feed's head hash. It exists only once the feed has every sale, and it changes when a sale closes.
     */
    private static final String CLOSED_SALES = "closedSales";

    private final RedisExecutor redis;

    SnapshotFeed(RedisExecutor redis) {
        this.redis = redis;
    }

    public void publish(SaleSnapshot sale) {
        publish(sale.ref().lane(), sale, sale.version());
    }

    public void publishAll(List<SaleSnapshot> sales) {
        redis.forEach(sales, sale -> send(sale.ref().lane(), sale, sale.version()));
    }

    public void publish(Lane lane, FeedEntry entry, long rank) {
        redis.await(send(lane, entry, rank));
    }

    public void publishAll(Lane lane, List<? extends FeedEntry> entries, long rank) {
        redis.forEach(entries, entry -> send(lane, entry, rank));
    }

    /** Makes the gateways forget which of the campaign's buyers were at a limit. */
    public void publishAllowanceFreed(CampaignRef campaign) {
        long ticket = ticket(campaign.lane());
        publish(campaign.lane(), new AllowanceMark(campaign.id(), ticket), ticket);
    }

    /** Returns the rank with which to publish a measurement. Call this before taking the measurement. */
    public long ticket(Lane lane) {
        return Long.parseLong(
                redis.await(redis.send(LuaScripts.FEED_TICKET, List.of(new LaneKeys(lane).feedHead()), List.of())));
    }

    public <E extends FeedEntry> Optional<E> read(Lane lane, String name, Class<E> type) {
        return Optional.ofNullable(redis.call(
                        template -> template.<String, String>opsForHash().get(new LaneKeys(lane).feedEntries(), name)))
                .map(json -> Json.read(json, type));
    }

    /** Returns the rank of each named entry, or -1 for a name that has no entry. */
    public List<Long> ranks(Lane lane, List<String> names) {
        return redis
                .call(template -> template.<String, String>opsForHash().multiGet(new LaneKeys(lane).feedRanks(), names))
                .stream()
                .map(rank -> Long.parseLong(requireNonNullElse(rank, "-1")))
                .toList();
    }

    /**
     * Returns the number of closed sales when the feed was last found complete, or empty if it never was or has been
     * lost.
     */
    public Optional<Long> completeAt(Lane lane) {
        return Optional.ofNullable(redis.call(template ->
                        template.<String, String>opsForHash().get(new LaneKeys(lane).feedHead(), CLOSED_SALES)))
                .map(Long::valueOf);
    }

    void delete(Lane lane, List<ArchivedSale> sales) {
        redis.forEach(
                sales,
                sale -> redis.send(
                        LuaScripts.FEED_DELETE,
                        new LaneKeys(lane).feed(),
                        List.of(
                                sale.version(),
                                SaleSnapshot.nameOf(sale.id()),
                                StockLevel.nameOf(sale.id()),
                                HolderFilter.nameOf(sale.id()))));
    }

    void markComplete(Lane lane, long closedSales) {
        redis.call(template ->
                template.opsForHash().put(new LaneKeys(lane).feedHead(), CLOSED_SALES, Long.toString(closedSales)));
    }

    private CompletableFuture<Boolean> send(Lane lane, FeedEntry entry, long rank) {
        return redis.send(
                LuaScripts.FEED_PUBLISH, new LaneKeys(lane).feed(), List.of(entry.name(), rank, Json.write(entry)));
    }
}
