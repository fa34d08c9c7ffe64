package dev.seckill.selling.reconcile;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.selling.redis.RedisExecutor;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;
import org.redisson.client.RedisOutOfMemoryException;
import org.redisson.client.RedisReadonlyException;
import org.springframework.boot.data.redis.autoconfigure.DataRedisConnectionDetails;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/**
 * Lets one instance at a time work on a sale, a campaign's allowances or an erasure. The lock only avoids duplicate work, because epochs keep the stock
 * correct even if the lock fails.
 */
@Service
public class SaleLockService implements AutoCloseable {

    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

    private final RedissonSettings settings;
    private final RedisExecutor redis;
    private final Clock clock;
    private final ReentrantLock connecting = new ReentrantLock();
    private final AtomicReference<@Nullable RedissonClient> redisson = new AtomicReference<>();

    SaleLockService(
            LettuceConnectionFactory lettuce, DataRedisConnectionDetails details, RedisExecutor redis, Clock clock) {
        this.settings = new RedissonSettings(lettuce, details.getSslBundle());
        this.redis = redis;
        this.clock = clock;
    }

    /** Runs the work under the sale's lock. Returns empty if the lock could not be acquired within {@code waitMax}. */
    public <T> Optional<T> holding(Lane lane, String saleId, Duration waitMax, Supplier<T> work) {
        RedissonClient client = connected();
        RLock lock = client.getLock(new LaneKeys(lane).reconcilerLock(saleId));
        Instant deadline = clock.instant().plus(waitMax);
        try {
            while (!lock.tryLock()) {
                if (!clock.instant().isBefore(deadline)) {
                    return Optional.empty();
                }
                Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
            }
        } catch (RedisOutOfMemoryException noRoomForTheLock) {
            // Closing an ended sale is what frees Redis's memory, so the work must go on.
            return Optional.of(work.get());
        } catch (RedisReadonlyException demoted) {
            // Redisson keeps its connections to a demoted primary. New ones reach the server now behind the address.
            discard(client);
            throw new StoreUnavailableException("Redis", demoted);
        } catch (RedisException e) {
            throw new StoreUnavailableException("Redis", e);
        }
        try {
            return Optional.of(work.get());
        } finally {
            // A failed unlock is ignored, because the lock has expired or soon will.
            lock.unlockAsync()
                    .toCompletableFuture()
                    .exceptionally(lapsed -> null)
                    .join();
        }
    }

    @Override
    public void close() {
        RedissonClient client = redisson.get();
        if (client != null) {
            discard(client);
        }
    }

    /** Connects ahead of the first lock, because Redisson takes a second or two to start. */
    @Scheduled(fixedDelayString = "1s")
    void connect() {
        connected();
    }

    private void discard(RedissonClient client) {
        if (redisson.compareAndSet(client, null)) {
            client.shutdown(0, 1, TimeUnit.SECONDS);
        }
    }

    @CanIgnoreReturnValue
    private RedissonClient connected() {
        RedissonClient client = redisson.get();
        if (client != null) {
            return client;
        }
        // Redis is probed first, because Redisson is slow to detect an outage and restarts its threads for each
        // attempt.
        redis.call(template -> template.hasKey(LaneKeys.GATEWAYS));
        connecting.lock();
        try {
            client = redisson.get();
            client = client == null ? Redisson.create(settings.config()) : client;
            redisson.set(client);
            return client;
        } catch (RedisException e) {
            throw new StoreUnavailableException("Redis", e);
        } finally {
            connecting.unlock();
        }
    }
}
