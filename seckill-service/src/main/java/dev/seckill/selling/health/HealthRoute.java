package dev.seckill.selling.health;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.message.Topics;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.feed.Feed;
import dev.seckill.selling.health.Health.Part;
import dev.seckill.selling.queue.Backlog;
import dev.seckill.selling.queue.KafkaOffsets;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.sale.Sales;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Asks every part at once, and answers whichever of them is down. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class HealthRoute {
    private final Sales sales;
    private final Redis redis;
    private final Feed feed;
    private final Backlog backlog;
    private final KafkaOffsets offsets;
    private final LedgerApi ledger;

    HealthRoute(Sales sales, Redis redis, Feed feed, Backlog backlog, KafkaOffsets offsets, LedgerApi ledger) {
        this.sales = sales;
        this.redis = redis;
        this.feed = feed;
        this.backlog = backlog;
        this.offsets = offsets;
        this.ledger = ledger;
    }

    @GetMapping("/api/v1/admin/health")
    Health health(Lane lane) {
        var catalogue = ask(() -> sales.countClosed(lane));
        var feedIsWhole = ask(() -> feed.wholeAt(lane).isPresent());
        var gateways = ask(() -> redis.call(commands -> commands.zcard(LaneKeys.GATEWAYS)));
        var outbox = ask(() -> backlog.inOutboxes(lane));
        var claims = ask(() ->
                offsets.claimTopics(lane).stream().mapToLong(offsets::unread).sum());
        var events = ask(() -> offsets.unread(Topics.orderEvents(lane)));
        var webhooks = ask(() -> offsets.unsent(Topics.orderEvents(lane)));
        var deadLetters = ask(() -> offsets.unread(Topics.deadLetters(lane)));
        Optional<List<Boolean>> databases = ask(ledger::databasesUp).join();

        Map<String, Part> parts = new LinkedHashMap<>();
        parts.put("redis", Part.of(outbox.join().isPresent()));
        parts.put("feed", Part.of(feedIsWhole.join().orElse(false)));
        parts.put("kafka", Part.of(claims.join().isPresent() && events.join().isPresent()));
        parts.put("catalogue", Part.of(catalogue.join().isPresent()));
        parts.put("orderService", Part.of(databases.isPresent()));
        databases.ifPresent(up -> IntStream.range(0, up.size())
                .forEach(number -> parts.put("orderDatabase" + number, Part.of(up.get(number)))));
        return new Health(
                parts.containsValue(Part.of(false)) ? "DEGRADED" : "UP",
                parts,
                gateways.join().orElse(null),
                new Health.Waiting(
                        outbox.join().orElse(null),
                        claims.join().orElse(null),
                        events.join().orElse(null),
                        webhooks.join().flatMap(count -> count).orElse(null),
                        deadLetters.join().orElse(null)));
    }

    private static <T> CompletableFuture<Optional<T>> ask(Supplier<T> question) {
        return CompletableFuture.supplyAsync(() -> Optional.of(question.get()), Thread::startVirtualThread)
                .exceptionally(down -> Optional.empty());
    }
}
