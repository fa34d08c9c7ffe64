package dev.seckill.selling.sync;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.selling.redis.Redis;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.redisson.config.ReadMode;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.stereotype.Component;

/** Lets one reconciler at a time work on a sale. It only saves work: epochs keep the books right when it fails. */
@Component
class SaleLocks implements AutoCloseable {
    /** How long the lock of a dead or frozen instance lasts. */
    private static final Duration LEASE = Duration.ofSeconds(5);

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

    private final LettuceConnectionFactory lettuce;
    private final @Nullable SslBundle certificates;
    private final Redis redis;
    private final ReentrantLock connecting = new ReentrantLock();
    private volatile @Nullable RedissonClient redisson;

    SaleLocks(LettuceConnectionFactory lettuce, DataRedisConnectionDetails details, Redis redis, Loops loops) {
        this.certificates = details.getSslBundle();
        this.lettuce = lettuce;
        this.redis = redis;
        loops.every(Duration.ofMinutes(1), "lock-connection", this::connected);
    }

    /** Empty if another kept the lock for longer than the caller would wait. */
    <T> Optional<T> holding(Lane lane, String saleId, Duration patience, Supplier<T> work) {
        RLock lock = connected().getLock(new LaneKeys(lane).reconcilerLock(saleId));
        Instant deadline = Instant.now().plus(patience);
        try {
            while (!lock.tryLock()) {
                if (!Instant.now().isBefore(deadline)) {
                    return Optional.empty();
                }
                Uninterruptibles.sleepUninterruptibly(BETWEEN_TRIES);
            }
        } catch (RedisException e) {
            throw new StoreUnavailable("Redis", e);
        }
        try {
            return Optional.of(work.get());
        } finally {
            // If this fails, the lock has lapsed or soon will.
            lock.unlockAsync()
                    .toCompletableFuture()
                    .exceptionally(lapsed -> null)
                    .join();
        }
    }

    @Override
    public void close() {
        RedissonClient client = redisson;
        if (client != null) {
            client.shutdown(0, 1, TimeUnit.SECONDS);
        }
    }

    @CanIgnoreReturnValue
    private RedissonClient connected() {
        RedissonClient client = redisson;
        if (client != null) {
            return client;
        }
        // Redisson is slow to find that Redis is away, and starts its threads anew for each try.
        redis.call(commands -> commands.exists(LaneKeys.GATEWAYS));
        connecting.lock();
        try {
            client = redisson;
            client = client == null ? Redisson.create(config()) : client;
            redisson = client;
            return client;
        } catch (RedisException e) {
            throw new StoreUnavailable("Redis", e);
        } finally {
            connecting.unlock();
        }
    }

    /** The same Redis that {@code spring.data.redis} names. */
    private Config config() {
        var config = new Config()
                .setLockWatchdogTimeout(LEASE.toMillis())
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
        BaseConfig<?> servers;
        if (cluster == null) {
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
                    .addNodeAddress(cluster.getClusterNodes().stream()
                            .map(node -> scheme + node.asString())
                            .toArray(String[]::new))
                    .setScanInterval(1000)
                    .setReadMode(ReadMode.MASTER)
                    .setSubscriptionConnectionMinimumIdleSize(0)
                    .setMasterConnectionMinimumIdleSize(1)
                    .setMasterConnectionPoolSize(8);
        }
        var shortly = new ConstantDelay(Duration.ofMillis(250));
        servers.setConnectTimeout(1000)
                .setTimeout(1000)
                .setRetryAttempts(1)
                .setRetryDelay(shortly)
                .setReconnectionDelay(shortly);
        return config;
    }
}
