package dev.seckill.system.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import io.lettuce.core.Range;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The keys of a single Redis, as the commands that make them. */
final class RedisDump {
    /** Locks, leases and the counters of addresses lapse before any upgrade is over. */
    private static final Duration SHORT_LIVED = Duration.ofMinutes(1);

    private RedisDump() {}

    static void save(LocalStack stack, Path file) throws IOException {
        List<List<String>> dump = new ArrayList<>();
        try (RedisClient client = clientOf(stack)) {
            RedisCommands<String, String> redis = client.connect().sync();
            for (String key : new TreeSet<>(redis.keys("*"))) {
                long millisLeft = redis.pttl(key);
                if (millisLeft == -1) {
                    dump.addAll(commandsFor(redis, key));
                } else if (millisLeft > SHORT_LIVED.toMillis()) {
                    dump.addAll(commandsFor(redis, key));
                    dump.add(List.of("PEXPIRE", key, Long.toString(millisLeft)));
                }
            }
        }
        JsonLines.write(file, dump);
        assertThat(Files.readString(file)).as("a dump of nothing but text").doesNotContain("\uFFFD");
    }

    static void load(Path file, LocalStack stack) throws IOException {
        try (RedisClient client = clientOf(stack)) {
            RedisCommands<String, String> redis = client.connect().sync();
            for (String[] command : JsonLines.read(file, String[].class)) {
                redis.eval("redis.call(unpack(ARGV))", ScriptOutputType.VALUE, new String[0], command);
            }
        }
    }

    private static List<List<String>> commandsFor(RedisCommands<String, String> redis, String key) {
        String type = redis.type(key);
        return switch (type) {
            case "string" -> List.of(List.of("SET", key, redis.get(key)));
            case "hash" -> List.of(withFields(redis.hgetall(key), "HSET", key));
            case "zset" ->
                redis.zrangeWithScores(key, 0, -1).stream()
                        .map(member -> List.of("ZADD", key, Double.toString(member.getScore()), member.getValue()))
                        .toList();
            case "stream" ->
                redis.xrange(key, Range.unbounded()).stream()
                        .map(entry -> withFields(entry.getBody(), "XADD", key, entry.getId()))
                        .toList();
            default -> throw new IllegalStateException(key + " is a " + type + ", which the dump does not know.");
        };
    }

    /** The fields keep their order, which is part of what a stream stores. */
    private static List<String> withFields(Map<String, String> fields, String... command) {
        return Stream.concat(
                        Stream.of(command),
                        fields.entrySet().stream().flatMap(field -> Stream.of(field.getKey(), field.getValue())))
                .toList();
    }

    private static RedisClient clientOf(LocalStack stack) {
        return RedisClient.create("redis://" + stack.redisNodes().getFirst());
    }
}
