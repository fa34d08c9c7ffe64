package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.store.RedisConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Restarts Redis with a clock that runs ahead of the services', and sets it right again once a buyer has paid. */
public final class ClockFault {
    /** The variable in which the {@code seckill} script names libfaketime. */
    static final String LIBRARY = "SECKILL_LIBFAKETIME";

    private static final String NODE = "redis-1";
    private static final Duration LEAD = Duration.ofSeconds(2);

    private ClockFault() {}

    public static InjectedFault redisAhead(FaultContext context) {
        LocalStack stack = context.stack();
        restart(
                stack,
                Map.of(
                        "LD_PRELOAD",
                        System.getenv(LIBRARY),
                        "FAKETIME",
                        "+" + LEAD.toSeconds(),
                        "FAKETIME_DONT_FAKE_MONOTONIC",
                        "1"));
        Instant struckAt = Instant.now();
        Duration lead = leadOfRedis(stack);
        FaultContext.require(lead.compareTo(LEAD) >= 0, "Redis's clock was only " + lead + " ahead");
        context.awaitAccepted(50);
        Duration untilPaid = context.awaitPurchaseAfter(struckAt);
        restart(stack, Map.of());
        return InjectedFault.overNow(
                "Redis's clock was %d ms ahead, and a new buyer had claimed and paid after %d ms",
                lead.toMillis(), untilPaid.toMillis());
    }

    private static void restart(LocalStack stack, Map<String, String> environment) {
        stack.kill(NODE);
        stack.withEnvironment(NODE, environment).start(NODE);
    }

    private static Duration leadOfRedis(LocalStack stack) {
        try (RedisConnection redis = RedisConnection.of(stack)) {
            Instant asked = Instant.now();
            List<String> time = redis.commands().time();
            return Duration.between(
                    asked,
                    Instant.ofEpochSecond(Long.parseLong(time.getFirst()), 1000 * Long.parseLong(time.getLast())));
        }
    }
}
