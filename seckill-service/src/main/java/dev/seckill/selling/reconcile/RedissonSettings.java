package dev.seckill.selling.reconcile;

import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import java.time.Duration;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.redisson.config.ReadMode;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisNode;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Translates {@code spring.data.redis} into Redisson's configuration, so that both clients use the same Redis. */
record RedissonSettings(
        LettuceConnectionFactory lettuce, @Nullable SslBundle certificates) {
    /** How long the lock of a dead or frozen instance lasts. */
    private static final Duration LOCK_LEASE = Duration.ofSeconds(5);

    Config config() {
        var config = new Config()
                .setLockWatchdogTimeout(LOCK_LEASE.toMillis())
                .setCheckLockSyncedSlaves(false)
                .setThreads(1)
                .setNettyThreads(2);
        config.setCodec(StringCodec.INSTANCE);
        config.setPassword(lettuce.getPassword());
        if (certificates != null) {
            config.setSslTrustManagerFactory(certificates.getManagers().getTrustManagerFactory())
                    .setSslKeyManagerFactory(certificates.getManagers().getKeyManagerFactory());
        }
        String scheme = lettuce.isUseSsl() ? "rediss://" : "redis://";
        RedisClusterConfiguration cluster = lettuce.getClusterConfiguration();
        RedisSentinelConfiguration sentinels = lettuce.getSentinelConfiguration();
        BaseConfig<?> servers;
        if (sentinels != null) {
            config.setUsername(sentinels.getUsername());
            servers = config.useSentinelServers()
                    .setMasterName(requireNonNull(sentinels.getMaster()).getName())
                    .addSentinelAddress(urls(scheme, sentinels.getSentinels()))
                    .setSentinelUsername(sentinels.getSentinelUsername())
                    .setSentinelPassword(
                            sentinels.getSentinelPassword().map(String::new).orElse(null))
                    // By default Redisson refuses to start while it can reach only one Sentinel.
                    .setCheckSentinelsList(false)
                    .setDatabase(lettuce.getDatabase())
                    .setReadMode(ReadMode.MASTER)
                    .setSubscriptionConnectionMinimumIdleSize(0)
                    .setMasterConnectionMinimumIdleSize(1)
                    .setMasterConnectionPoolSize(8);
        } else if (cluster == null) {
            config.setUsername(lettuce.getStandaloneConfiguration().getUsername());
            servers = config.useSingleServer()
                    .setAddress(scheme + HostAndPort.fromParts(lettuce.getHostName(), lettuce.getPort()))
                    .setDatabase(lettuce.getDatabase())
                    .setSubscriptionConnectionMinimumIdleSize(0)
                    .setConnectionMinimumIdleSize(1)
                    .setConnectionPoolSize(8);
        } else {
            config.setUsername(cluster.getUsername());
            servers = config.useClusterServers()
                    .addNodeAddress(urls(scheme, cluster.getClusterNodes()))
                    .setScanInterval(1000)
                    .setReadMode(ReadMode.MASTER)
                    .setSubscriptionConnectionMinimumIdleSize(0)
                    .setMasterConnectionMinimumIdleSize(1)
                    .setMasterConnectionPoolSize(8);
        }
        var shortly = new ConstantDelay(Duration.ofMillis(250));
        servers.setConnectTimeout(1000)
                .setTimeout(1000)
                .setPingConnectionInterval(2000)
                .setRetryAttempts(1)
                .setRetryDelay(shortly)
                .setReconnectionDelay(shortly);
        return config;
    }

    private static String[] urls(String scheme, Collection<RedisNode> nodes) {
        return nodes.stream().map(node -> scheme + node.asString()).toArray(String[]::new);
    }
}
