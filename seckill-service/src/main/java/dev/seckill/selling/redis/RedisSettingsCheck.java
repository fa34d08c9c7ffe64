package dev.seckill.selling.redis;

import com.google.common.base.Throwables;
import io.lettuce.core.RedisCommandExecutionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Warns if Redis is configured in a way that can lose accepted claims. The check repeats, since settings and primaries
 * change.
 */
@Component
class RedisSettingsCheck {
    private static final Logger log = LoggerFactory.getLogger(RedisSettingsCheck.class);

    private final RedisNodes redis;
    private final ReplicationWaiter replicas;
    private List<String> reported = List.of();

    RedisSettingsCheck(RedisNodes redis, ReplicationWaiter replicas) {
        this.replicas = replicas;
        this.redis = redis;
    }

    @Scheduled(fixedDelayString = "5s")
    void warnOfChanges() {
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
                risks.add(risk(
                        node, "may evict stock and accepted claims", "its maxmemory-policy", policy, "noeviction"));
            }
        });
        redis.infoOfPrimaries("persistence").forEach((node, info) -> {
            if ("0".equals(info.getProperty("aof_enabled"))) {
                risks.add(risk(node, "does not persist accepted claims", "its appendonly", "no", "yes"));
            }
        });
        redis.infoOfPrimaries("replication").forEach((node, info) -> {
            if (!replicas.areAwaited()
                    && !info.getProperty("connected_slaves", "0").equals("0")) {
                risks.add(risk(node, "may lose accepted claims in a failover", "seckill.wait-for-replicas", "0", "1"));
            }
        });
        // Hosted servers often forbid CONFIG, and INFO does not report appendfsync, so a refusal is tolerated.
        redis.askPrimaries(
                        node -> node.configGet("appendfsync").exceptionallyCompose(RedisSettingsCheck::noneIfForbidden))
                .forEach((node, settings) -> {
                    String sync = settings.getOrDefault("appendfsync", "always");
                    if (!sync.equals("always")) {
                        risks.add(risk(
                                node, "may lose the last claims in a power cut", "its appendfsync", sync, "always"));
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
        return "%s %s: %s is %s. Set it to %s.".formatted(("Redis " + node).strip(), danger, setting, value, safe);
    }
}
