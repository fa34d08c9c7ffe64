package dev.seckill.system.support;

import static dev.seckill.system.support.Checks.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;
import java.util.zip.CRC32;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Direct access to Redis, for planting errors and for reading state that no route shows. */
public final class RedisState implements AutoCloseable {
    private final RedisClient client;
    private final RedisCommands<String, String> commands;

    RedisState(LocalStack stack) {
        client = RedisClient.create("redis://" + stack.redisNodes().getFirst());
        commands = client.connect().sync();
    }

    public static int homeBucket(String buyerId, int buckets) {
        var crc = new CRC32();
        crc.update(buyerId.getBytes(UTF_8));
        return (int) (crc.getValue() % buckets);
    }

    public RedisCommands<String, String> commands() {
        return commands;
    }

    public List<String> keysOf(Lane lane, Sale sale) {
        return commands.keys("seckill:" + lane + ":*:sale:" + sale.id() + ":*");
    }

    /** The key of a real bucket's units. Its holds are under the same name with {@code :holds} added. */
    public String bucket(Sale sale, int index) {
        return commands.keys("seckill:real:*:sale:" + sale.id() + ":" + index).getFirst();
    }

    public long number(String key, String field) {
        return Long.parseLong(requireNonNullElse(commands.hget(key, field), "0"));
    }

    /** Makes the changes in one step, so that no service sees them half done. */
    public void atomically(Runnable changes) {
        commands.multi();
        changes.run();
        commands.exec();
    }

    /**
     * Makes the gateways see the sale as open from now on, whatever the seckill service publishes. That service reads the
     * same snapshot to tell a closed sale from one that is being loaded, so the sale must not close while it is claimed.
     */
    public void pinSnapshotOpen(Sale sale) {
        String feed = "seckill:real:{feed}:";
        String name = "sale:" + sale.id();
        commands.hset(feed + "ranks", name, Long.toString(1L << 52));
        var snapshot = (ObjectNode) JsonMapper.shared().readTree(commands.hget(feed + "entries", name));
        snapshot.put("version", snapshot.path("version").asLong() + 1);
        snapshot.withObject("terms").put("startsAt", "2000-01-01T00:00:00Z").put("endsAt", "3000-01-01T00:00:00Z");
        commands.hset(feed + "entries", name, snapshot.toString());
        commands.eval(
                "return redis.call('ZADD', KEYS[2], redis.call('HINCRBY', KEYS[1], 'version', 1), ARGV[1])",
                ScriptOutputType.INTEGER,
                new String[] {feed + "head", feed + "changes"},
                name);
        sale.awaitState("OPEN");
    }

    /** Runs the work while holding the reconciler's lock on the sale, so that the sale cannot be closed meanwhile. */
    public void withoutReconciling(Sale sale, Runnable work) {
        String[] lock = {"seckill:real:reconciler:" + sale.id()};
        // Redisson's lock is a hash with one field for its holder.
        String tryLock = "return redis.call('EXISTS', KEYS[1]) == 0 and redis.call('HSET', KEYS[1], 'test', 1) or 0";
        eventually().until(() -> commands.<Boolean>eval(tryLock, ScriptOutputType.BOOLEAN, lock));
        try {
            work.run();
        } finally {
            commands.del(lock);
        }
    }

    @Override
    public void close() {
        client.shutdown();
    }
}
