package dev.seckill.gateway.redis;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Answers the gateway's calls to Redis with whatever the test has set, and counts those that a request makes. */
public final class ScriptedRedis extends RedisExecutor {
    private CompletableFuture<?> nextAnswer = failedFuture(new IllegalStateException("Redis is down"));
    private long gateways = 1;
    private int calls;

    public ScriptedRedis() {
        super(new StringRedisTemplate());
    }

    public void answerWith(CompletableFuture<?> answer) {
        nextAnswer = answer;
    }

    public void reportGateways(long alive, GatewayRegistry registry) {
        gateways = alive;
        registry.sendHeartbeat();
    }

    public int calls() {
        return calls;
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> T call(Function<StringRedisTemplate, T> command) {
        return (T) Long.valueOf(gateways);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> CompletableFuture<T> callAsync(Function<StringRedisTemplate, T> command) {
        calls++;
        return (CompletableFuture<T>) nextAnswer;
    }
}
