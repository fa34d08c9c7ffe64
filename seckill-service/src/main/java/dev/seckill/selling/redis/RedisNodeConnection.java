package dev.seckill.selling.redis;

import com.google.common.net.HostAndPort;
import dev.seckill.common.problem.StoreUnavailableException;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.api.StatefulRedisClusterConnection;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.util.List;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** A connection to a single Redis or to a cluster, which its users need not tell apart. */
record RedisNodeConnection(
        StatefulConnection<String, String> connection, RedisClusterAsyncCommands<String, String> commands) {
    static RedisNodeConnection open(LettuceConnectionFactory factory) {
        try {
            if (factory.getRequiredNativeClient() instanceof RedisClusterClient cluster) {
                cluster.refreshPartitions();
                StatefulRedisClusterConnection<String, String> connection = cluster.connect();
                return new RedisNodeConnection(connection, connection.async());
            }
            StatefulRedisConnection<String, String> connection =
                    ((RedisClient) factory.getRequiredNativeClient()).connect();
            return new RedisNodeConnection(connection, connection.async());
        } catch (RedisException e) {
            throw new StoreUnavailableException("Redis", e);
        }
    }

    /** Returns the address of the primary that owns the key, or an empty string for a standalone Redis. */
    String primaryOf(String key) {
        if (connection instanceof StatefulRedisClusterConnection<String, String> cluster) {
            RedisClusterNode primary = cluster.getPartitions().getMasterBySlot(SlotHash.getSlot(key));
            if (primary == null) {
                throw new RedisException("No node serves the key's slot");
            }
            return addressOf(primary);
        }
        return "";
    }

    /**
     * Returns the commands of one primary. A cluster connection would send a command without a key to an arbitrary
     * node.
     */
    RedisClusterAsyncCommands<String, String> at(String primary) {
        if (connection instanceof StatefulRedisClusterConnection<String, String> cluster) {
            HostAndPort address = HostAndPort.fromString(primary);
            return cluster.getConnection(address.getHost(), address.getPort()).async();
        }
        return commands;
    }

    /** Returns every address that {@link #primaryOf} can return at the moment. */
    List<String> primaries() {
        return connection instanceof StatefulRedisClusterConnection<String, String> cluster
                ? cluster.getPartitions().stream()
                        .filter(node -> !node.hasNoSlots())
                        .map(RedisNodeConnection::addressOf)
                        .toList()
                : List.of("");
    }

    private static String addressOf(RedisClusterNode node) {
        return HostAndPort.fromParts(node.getUri().getHost(), node.getUri().getPort())
                .toString();
    }
}
