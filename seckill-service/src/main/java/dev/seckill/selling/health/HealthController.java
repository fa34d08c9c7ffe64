package dev.seckill.selling.health;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.ledger.PartHealth;
import dev.seckill.common.message.Topics;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.redis.RedisNodes;
import dev.seckill.selling.relay.BacklogTracker;
import dev.seckill.selling.relay.KafkaOffsets;
import dev.seckill.selling.snapshot.SnapshotFeed;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Checks all components in parallel, and answers even if some of them are down. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class HealthController {
    private final CatalogueDatabase catalogue;
    private final HealthProbeMapper probe;
    private final RedisNodes redisNodes;
    private final RedisExecutor redis;
    private final SnapshotFeed feed;
    private final BacklogTracker backlog;
    private final KafkaOffsets offsets;
    private final KafkaWriteProbe kafkaProbe;
    private final LedgerApi ledger;

    HealthController(
            CatalogueDatabase catalogue,
            HealthProbeMapper probe,
            RedisNodes redisNodes,
            RedisExecutor redis,
            SnapshotFeed feed,
            BacklogTracker backlog,
            KafkaOffsets offsets,
            KafkaWriteProbe kafkaProbe,
            LedgerApi ledger) {
        this.catalogue = catalogue;
        this.probe = probe;
        this.redisNodes = redisNodes;
        this.redis = redis;
        this.feed = feed;
        this.backlog = backlog;
        this.offsets = offsets;
        this.kafkaProbe = kafkaProbe;
        this.ledger = ledger;
    }

    @GetMapping("/api/v1/admin/health")
    Health health(Lane lane) {
        var catalogueWrite = PartHealth.check(() -> catalogue.inTransaction(lane, probe::write));
        var redisWrite = PartHealth.check(redisNodes::requireWritable);
        var kafkaWrite = PartHealth.check(() -> kafkaProbe.write(lane));
        var feedIsWhole = ask(() -> feed.completeAt(lane)
                .orElseThrow(() -> new IllegalStateException("Not every sale has been published to Redis yet.")));
        var gateways = ask(() -> redis.call(template -> template.opsForZSet().size(LaneKeys.GATEWAYS)));
        var outbox = ask(() -> backlog.inOutboxes(lane));
        var claims = ask(() ->
                offsets.claimTopics(lane).stream().mapToLong(offsets::unread).sum());
        var events = ask(() -> offsets.unread(Topics.orderEvents(lane)));
        var webhooks = ask(() -> offsets.unsent(Topics.orderEvents(lane)));
        var failedEvents = ask(() -> ledger.failedEvents(lane));
        var deadLetters = ask(() -> offsets.unread(Topics.deadLetters(lane)));
        var databases = ask(() -> ledger.databaseHealth(lane));

        Map<String, PartHealth> parts = new LinkedHashMap<>();
        parts.put("redis", redisWrite.join().equals(PartHealth.UP) ? healthOf(outbox) : redisWrite.join());
        parts.put("feed", healthOf(feedIsWhole));
        parts.put("kafka", kafkaWrite.join().equals(PartHealth.UP) ? healthOf(claims, events) : kafkaWrite.join());
        parts.put("catalogue", catalogueWrite.join());
        parts.put("orderService", healthOf(databases));
        answerTo(databases)
                .ifPresent(all -> IntStream.range(0, all.size())
                        .forEach(number -> parts.put("orderDatabase" + number, all.get(number))));
        return new Health(
                parts.values().stream().allMatch(PartHealth.UP::equals) ? "UP" : "DEGRADED",
                parts,
                answerTo(gateways).orElse(null),
                new Health.Waiting(
                        answerTo(outbox).orElse(null),
                        answerTo(claims).orElse(null),
                        answerTo(events).orElse(null),
                        answerTo(webhooks)
                                .flatMap(count -> count)
                                .map(inKafka -> inKafka + answerTo(failedEvents).orElse(0L))
                                .orElse(null),
                        answerTo(failedEvents).orElse(null),
                        answerTo(deadLetters).orElse(null)));
    }

    private static <T> CompletableFuture<T> ask(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, Thread::startVirtualThread);
    }

    private static <T> Optional<T> answerTo(CompletableFuture<T> question) {
        return question.thenApply(Optional::of)
                .exceptionally(down -> Optional.empty())
                .join();
    }

    private static PartHealth healthOf(CompletableFuture<?>... questions) {
        return PartHealth.of(CompletableFuture.allOf(questions)).join();
    }
}
