package dev.seckill.selling.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.selling.config.SeckillProperties;
import dev.seckill.selling.scripts.RealRedis;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.data.redis.connection.convert.Converters;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

@Tag("integration")
class ReplicationWaiterTest {
    @RegisterExtension
    static final RealRedis REDIS = new RealRedis();

    /** This factory has no failover handler, which stands for a refusal that the handler has missed. */
    @Test
    void itConnectsAgainWhenThePrimaryIsCutOffFromItsReplicas() {
        var factory = new LettuceConnectionFactory("127.0.0.1", REDIS.port());
        factory.start();
        try {
            var waiter = new ReplicationWaiter(
                    factory, new SeckillProperties(List.of(), 1, 1), new BackgroundWorkers(), Clock.systemUTC());
            assertThat(confirmedBy(waiter)).isEmpty();
            long before = connectionsReceived();

            REDIS.commands().configSet("min-replicas-to-write", "1");

            assertThat(confirmedBy(waiter)).isEmpty();
            await().until(() -> connectionsReceived() > before);
        } finally {
            factory.destroy();
        }
    }

    private static List<String> confirmedBy(ReplicationWaiter waiter) {
        return waiter.replicatedAmong(
                List.of("an-order"),
                orderId -> new ReplicationWaiter.Touch(
                        LuaScripts.TOUCH_HOLD, List.of("stock", "holds", "entries"), List.of("ann", orderId)));
    }

    private static long connectionsReceived() {
        return Long.parseLong(
                Converters.toProperties(REDIS.commands().info("stats")).getProperty("total_connections_received"));
    }
}
