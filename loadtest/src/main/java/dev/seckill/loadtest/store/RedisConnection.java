package dev.seckill.loadtest.store;

import static java.util.Comparator.comparingInt;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.redis.Sentinel;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanIterator;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.sync.RedisClusterCommands;
import io.lettuce.core.resource.ClientResources;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A short-lived connection to one Redis or to a cluster. It does not reconnect. */
public final class RedisConnection implements AutoCloseable {

    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int KEYS_PER_SCAN = 5_000;
    private static final ClientResources THREADS = ClientResources.create();

    /** A script reads both hashes atomically, so that they can be compared while the sale is selling. */
    private static final String READ_BUCKET = "return {redis.call('HGETALL', KEYS[1]), redis.call('HGETALL', KEYS[2])}";

    /**
     * Lettuce closes a cluster's node connections twice and logs a warning about it. The logger is kept in a field
     * because its level would be lost if it were garbage collected.
     */
    private static final Logger CLOSING = Logger.getLogger("io.lettuce.core.RedisChannelHandler");

    static {
        CLOSING.setLevel(Level.SEVERE);
    }

    private final AbstractRedisClient client;
    private final RedisClusterCommands<String, String> commands;

    private RedisConnection(
            AbstractRedisClient client, Supplier<RedisClusterCommands<String, String>> connect, Object address) {
        this.client = client;
        try {
            this.commands = connect.get();
        } catch (RedisException e) {
            client.close();
            throw new LauncherException("Redis does not answer at %s. Is the stack up?".formatted(address), e);
        }
    }

    public static RedisConnection of(LocalStack stack) {
        List<String> nodes = stack.redisNodes();
        return switch (stack.options().redis()) {
            case SINGLE -> node(nodes.getFirst());
            case CLUSTER -> cluster(nodes);
            case SENTINEL ->
                server(RedisURI.create("redis-sentinel://%s?sentinelMasterId=%s&timeout=%ss"
                        .formatted(
                                String.join(",", stack.redisSentinels()), Sentinel.PRIMARY_NAME, TIMEOUT.toSeconds())));
        };
    }

    /** Connects to one server, whether or not it is part of a cluster. */
    public static RedisConnection node(String address) {
        return server(uri(address));
    }

    private static RedisConnection server(RedisURI address) {
        var client = RedisClient.create(THREADS, address);
        client.setOptions(ClientOptions.builder().autoReconnect(false).build());
        return new RedisConnection(client, () -> client.connect().sync(), address);
    }

    private static RedisConnection cluster(List<String> nodes) {
        var client = RedisClusterClient.create(
                THREADS, nodes.stream().map(RedisConnection::uri).toList());
        // A node is connected on first use, and by default a command that finds it still connecting is rejected.
        client.setOptions(ClusterClientOptions.builder()
                .autoReconnect(false)
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.ACCEPT_COMMANDS)
                .build());
        return new RedisConnection(client, () -> client.connect().sync(), nodes);
    }

    public RedisClusterCommands<String, String> commands() {
        return commands;
    }

    /** Returns a number from one section of the server's {@code INFO} reply. */
    public long info(String section, String field) {
        return commands.info(section)
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .mapToLong(line -> Long.parseLong(line.substring(field.length() + 1)))
                .sum();
    }

    public List<String> keys(String pattern) {
        return ScanIterator.scan(commands, ScanArgs.Builder.matches(pattern).limit(KEYS_PER_SCAN)).stream()
                .distinct()
                .toList();
    }

    /** Finds the sale's buckets by scanning for their keys, so that a bucket that should not exist is found too. */
    public List<Bucket> buckets(Lane lane, String saleId) {
        return keys("seckill:" + lane + ":{*}:sale:" + saleId + ":*").stream()
                .map(key -> key.replaceFirst(":[a-z]+$", ""))
                .distinct()
                .map(this::bucket)
                .sorted(comparingInt(Bucket::index))
                .toList();
    }

    @Override
    public void close() {
        client.close();
    }

    private Bucket bucket(String key) {
        List<List<String>> hashes = commands.eval(READ_BUCKET, ScriptOutputType.MULTI, key, key + ":holds");
        return new Bucket(key, pairs(hashes.get(0)), pairs(hashes.get(1)));
    }

    private static Map<String, String> pairs(List<String> namesAndValues) {
        Map<String, String> pairs = new HashMap<>();
        for (int i = 0; i < namesAndValues.size(); i += 2) {
            pairs.put(namesAndValues.get(i), namesAndValues.get(i + 1));
        }
        return pairs;
    }

    private static RedisURI uri(String address) {
        RedisURI uri = RedisURI.create("redis://" + address);
        uri.setTimeout(TIMEOUT);
        return uri;
    }
}
