package dev.seckill.selling.redis;

import com.google.common.base.Throwables;
import dev.seckill.common.loop.Loops;
import io.lettuce.core.RedisCommandExecutionException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Warns of a Redis that is set up to lose accepted claims. It looks again, since settings and primaries change. */
@Component
class RedisRisks {
    private static final Logger log = LoggerFactory.getLogger(RedisRisks.class);

    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final Redis redis;
    private List<String> reported = List.of();

    RedisRisks(Redis redis, Loops loops) {
        this.redis = redis;
        loops.every(INTERVAL, "redis-settings", this::warnOfChanges);
    }

    private void warnOfChanges() {
        List<String> risks = find();
        risks.stream().filter(risk -> !reported.contains(risk)).forEach(log::warn);
        if (risks.isEmpty() && !reported.isEmpty()) {
            log.info("Redis keeps what it acknowledges again");
        }
        reported = risks;
    }

    private List<String> find() {
        List<String> risks = new ArrayList<>();
        redis.infoOfPrimaries("memory").forEach((node, info) -> {
            String policy = info.getProperty("maxmemory_policy", "noeviction");
            if (!policy.equals("noeviction")) {
                risks.add(risk(node, "may evict stock and accepted claims", "maxmemory-policy", policy, "noeviction"));
            }
        });
        redis.infoOfPrimaries("persistence").forEach((node, info) -> {
            if ("0".equals(info.getProperty("aof_enabled"))) {
                risks.add(risk(node, "does not persist accepted claims", "appendonly", "no", "yes"));
            }
        });
        // Hosted servers often forbid CONFIG, and INFO does not have this one.
        redis.askPrimaries(node -> node.configGet("appendfsync").exceptionallyCompose(RedisRisks::noneIfForbidden))
                .forEach((node, settings) -> {
                    String sync = settings.getOrDefault("appendfsync", "always");
                    if (!sync.equals("always")) {
                        risks.add(risk(node, "may lose the last claims in a power cut", "appendfsync", sync, "always"));
                    }
                });
        return risks;
    }

    private static CompletableFuture<Map<String, String>> noneIfForbidden(Throwable failure) {
        return Throwables.getRootCause(failure) instanceof RedisCommandExecutionException
                ? CompletableFuture.completedFuture(Map.of())
                : CompletableFuture.failedFuture(failure);
    }

    private static String risk(String node, String danger, String setting, String value, String safe) {
        return "%s %s: its %s is %s. Set it to %s.".formatted(("Redis " + node).strip(), danger, setting, value, safe);
    }
}
