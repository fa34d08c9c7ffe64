package dev.seckill.loadtest.fault.injection;

import static java.util.Objects.requireNonNull;

import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.redis.Sentinel;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.ProcessStatus;
import dev.seckill.loadtest.store.RedisConnection;
import io.lettuce.core.RedisClient;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A store of a stack with {@code --ha}, and how to ask it which of its nodes takes the sale's writes. */
public enum ReplicatedStore {
    REDIS {
        @Override
        Optional<String> leader(FaultContext context) {
            return nodeOn(
                    context.stack(),
                    Integer.parseInt(requireNonNull(
                            primaryKnownTo(context.stack().redisSentinels().getFirst())
                                    .get("port"))));
        }

        @Override
        boolean isWhole(FaultContext context) {
            // The Sentinels can fail over only once they know each other and both replicas.
            boolean isWatched = context.stack().redisSentinels().stream()
                    .map(ReplicatedStore::primaryKnownTo)
                    .allMatch(primary -> primary.entrySet().containsAll(FULLY_WATCHED.entrySet()));
            return isWatched
                    && leader(context).isPresent()
                    && replicasOnline(context.stack())
                            == context.instancesOf("redis").size() - 1;
        }
    },
    MYSQL {
        @Override
        Optional<String> leader(FaultContext context) {
            return context.stack().mysqlPrimary();
        }

        // The launcher's start of a member returns only when it has joined the group.
        @Override
        boolean isWhole(FaultContext context) {
            return leader(context).isPresent();
        }
    },
    KAFKA {
        @Override
        Optional<String> leader(FaultContext context) {
            try (KafkaAdmin kafka = new KafkaAdmin(context.stack())) {
                return Optional.ofNullable(
                                kafka.claimsPartitionOf(context.sale()).leader())
                        .flatMap(broker -> nodeOn(context.stack(), broker.port()));
            }
        }

        @Override
        boolean isWhole(FaultContext context) {
            try (KafkaAdmin kafka = new KafkaAdmin(context.stack())) {
                return kafka.everyReplicaIsInSync();
            }
        }
    };

    private static final Map<String, String> FULLY_WATCHED =
            Map.of("flags", "master", "num-slaves", "2", "num-other-sentinels", "2");

    /** Returns the name of the leading node, unless the store has none that is running. */
    abstract Optional<String> leader(FaultContext context);

    /** Returns whether every node has caught up, so that the store can survive the next fault. */
    abstract boolean isWhole(FaultContext context);

    /** Returns the names of all the processes that take part in choosing the leader. */
    List<String> nodes(FaultContext context) {
        return Stream.concat(
                        context.instancesOf(name().toLowerCase(Locale.ROOT)).stream(),
                        this == REDIS ? context.instancesOf("sentinel").stream() : Stream.empty())
                .toList();
    }

    static void awaitAllWhole(FaultContext context) {
        for (ReplicatedStore store : values()) {
            store.awaitWhole(context);
        }
    }

    void awaitWhole(FaultContext context) {
        FaultContext.waitUntil("every node of " + this + " had caught up", () -> isWhole(context));
    }

    private static Optional<String> nodeOn(LocalStack stack, int port) {
        return stack.status().processes().stream()
                .filter(process -> process.port() == port && process.state() == ProcessState.RUNNING)
                .map(ProcessStatus::name)
                .findFirst();
    }

    private static Map<String, String> primaryKnownTo(String sentinel) {
        try (RedisClient client = RedisClient.create("redis://" + sentinel)) {
            return client.connectSentinel().sync().master(Sentinel.PRIMARY_NAME);
        }
    }

    private static long replicasOnline(LocalStack stack) {
        try (RedisConnection redis = RedisConnection.of(stack)) {
            return redis.commands()
                    .info("replication")
                    .lines()
                    .filter(line -> line.contains("state=online"))
                    .count();
        }
    }
}
