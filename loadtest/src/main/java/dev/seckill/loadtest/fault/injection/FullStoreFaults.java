package dev.seckill.loadtest.fault.injection;

import dev.seckill.loadtest.store.RedisConnection;

/** Faults in which a store has no room for a write. Each ends only after the health has reported it. */
public final class FullStoreFaults {
    private static final int CLAIMS_WHILE_FULL = 50;

    private FullStoreFaults() {}

    public static InjectedFault redisMemory(FaultContext context) {
        try (RedisConnection redis = RedisConnection.of(context.stack())) {
            redis.commands().configSet("maxmemory", "1");
            String cause = context.awaitDown("redis", "maxmemory");
            context.awaitAnswered(CLAIMS_WHILE_FULL);
            redis.commands().configSet("maxmemory", "0");
            return InjectedFault.overNow("the health said: %s", cause);
        }
    }

    public static InjectedFault mysqlDisk(FaultContext context) {
        return fillDisk(context, "mysql", "orderDatabase" + context.sale().database(), "disk space");
    }

    public static InjectedFault kafkaDisk(FaultContext context) {
        return fillDisk(context, "kafka", "kafka", "");
    }

    private static InjectedFault fillDisk(FaultContext context, String store, String part, String expectedCause) {
        var disk = new SmallDisk(context.stack(), store);
        disk.fill();
        String cause = context.awaitDown(part, expectedCause);
        context.awaitAnswered(CLAIMS_WHILE_FULL);
        // A store may be in the middle of shutting itself down, so it is restarted in either case.
        context.stack().kill(store);
        disk.enlarge();
        context.stack().start(store);
        return InjectedFault.overNow("the health said: %s", cause);
    }
}
