package dev.seckill.loadtest.baseline.shop;

import static dev.seckill.loadtest.baseline.Answer.ACCEPTED;
import static dev.seckill.loadtest.baseline.Answer.SOLD_OUT;
import static dev.seckill.loadtest.baseline.Answer.UNAVAILABLE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.seckill.loadtest.baseline.Answer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.sql.SQLException;
import java.util.Collections;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

/** The ways to take a unit in Redis. A lock covers the deduction alone, and is not taken once the sale is sold out. */
record RedisStocks(RedisCommands<String, String> redis) {
    private static final int PUSH_BATCH = 10_000;
    private static final String UNLOCK =
            "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0";

    private interface Taking {
        Answer from(String key) throws SQLException, InterruptedException;
    }

    RedisStock decr() {
        return counter(key -> {
            if (redis.decr(key) >= 0) {
                return ACCEPTED;
            }
            redis.incr(key);
            return SOLD_OUT;
        });
    }

    RedisStock listPop() {
        return new RedisStock() {
            @Override
            public void add(String key, int units) {
                for (int left = units; left > 0; left -= PUSH_BATCH) {
                    redis.rpush(
                            key,
                            Collections.nCopies(Math.min(left, PUSH_BATCH), "1").toArray(String[]::new));
                }
            }

            @Override
            public Answer take(String key) {
                return redis.lpop(key) == null ? SOLD_OUT : ACCEPTED;
            }
        };
    }

    /** WATCH applies to a connection, so each concurrent attempt has its own. */
    RedisStock watchMulti(RedisClient client) {
        BlockingQueue<RedisCommands<String, String>> connections = new LinkedBlockingQueue<>();
        Stream.generate(() -> client.connect().sync())
                .limit(BoundedRetry.CONCURRENCY)
                .forEach(connections::add);
        return withRetry(key -> {
            RedisCommands<String, String> own = connections.take();
            try {
                own.watch(key);
                if (isEmpty(own.get(key))) {
                    own.unwatch();
                    return SOLD_OUT;
                }
                own.multi();
                own.decr(key);
                return own.exec().wasDiscarded() ? UNAVAILABLE : ACCEPTED;
            } finally {
                connections.add(own);
            }
        });
    }

    RedisStock setNxLock() {
        return withRetry(key -> {
            String[] lock = {key + ":lock"};
            String owner = UUID.randomUUID().toString();
            if (redis.set(lock[0], owner, SetArgs.Builder.nx().ex(BoundedRetry.TIMEOUT.multipliedBy(5))) == null) {
                return UNAVAILABLE;
            }
            try {
                return readAndLower(key);
            } finally {
                redis.eval(UNLOCK, ScriptOutputType.INTEGER, lock, owner);
            }
        });
    }

    RedisStock redissonLock(RedissonClient redisson) {
        return withRetry(key -> {
            RLock lock = redisson.getLock(key + ":lock");
            if (!lock.tryLock(BoundedRetry.TIMEOUT.toMillis(), MILLISECONDS)) {
                return UNAVAILABLE;
            }
            try {
                return readAndLower(key);
            } finally {
                lock.unlock();
            }
        });
    }

    private Answer readAndLower(String key) {
        if (isEmpty(redis.get(key))) {
            return SOLD_OUT;
        }
        redis.decr(key);
        return ACCEPTED;
    }

    private RedisStock withRetry(Taking attempt) {
        BoundedRetry retry = new BoundedRetry();
        return counter(key -> isEmpty(redis.get(key)) ? SOLD_OUT : retry.enter(() -> attempt.from(key)));
    }

    private RedisStock counter(Taking taking) {
        return new RedisStock() {
            @Override
            public void add(String key, int units) {
                redis.incrby(key, units);
            }

            @Override
            public Answer take(String key) throws SQLException, InterruptedException {
                return taking.from(key);
            }
        };
    }

    private static boolean isEmpty(@Nullable String units) {
        return units == null || Long.parseLong(units) <= 0;
    }
}
