package dev.seckill.system.failover;

import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.redis.Sentinel;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.RedisLayout;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.store.RedisConnection;
import dev.seckill.system.support.AbstractStackTest;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.SharedStacks;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SentinelTest extends AbstractStackTest {
    @Override
    protected LocalStack sharedStack() throws IOException {
        return SharedStacks.named("sentinel", options -> options.withRedis(RedisLayout.SENTINEL));
    }

    /** The Sentinels can fail over only once they know each other and both replicas. */
    @BeforeEach
    void awaitEveryNode() {
        eventually().untilAsserted(() -> {
            for (String sentinel : stack.redisSentinels()) {
                assertThat(primaryKnownTo(sentinel))
                        .containsEntry("flags", "master")
                        .containsEntry("num-slaves", "2")
                        .containsEntry("num-other-sentinels", "2");
            }
            try (RedisConnection primary = RedisConnection.of(stack)) {
                assertThat(primary.commands().info("replication").lines())
                        .filteredOn(line -> line.contains("state=online"))
                        .hasSize(2);
            }
        });
    }

    @Test
    void noAcceptedClaimIsLostWhenThePrimaryIsKilled() {
        sellAcrossAFailover(stack::kill, stack::start);
    }

    /** A frozen process closes no connection, just as a machine that has lost power closes none. */
    @Test
    void noAcceptedClaimIsLostWhenThePrimaryFreezesAndLaterReturns() {
        sellAcrossAFailover(stack::freeze, stack::thaw);
    }

    /**
     * For about a second after one replica is promoted, the other still follows the old primary and confirms its writes. Those are
     * then discarded. The same happens when a primary that was cut off returns just too late.
     */
    @Test
    void noAcceptedClaimIsLostWhenAReplicaIsPromotedWhileThePrimaryLives() {
        Sale sale = saleOf(1_000);
        sale.order(newBuyer());
        String old = primary();
        List<String> accepted = new ArrayList<>();
        stack.freeze("kafka");
        try (RedisClient sentinel =
                RedisClient.create("redis://" + stack.redisSentinels().getFirst())) {
            // The Sentinel refuses until it has asked the replicas for their offsets.
            eventually()
                    .ignoreException(RedisCommandExecutionException.class)
                    .until(() -> sentinel.connectSentinel()
                            .sync()
                            .failover(Sentinel.PRIMARY_NAME)
                            .equals("OK"));
            eventually().until(() -> {
                Reply claim = newBuyer().claim(sale.id());
                if (claim.status() == 202) {
                    accepted.add(claim.orderId());
                }
                return claim.status() == 202 && !primary().equals(old) && isReplica(old);
            });
        } finally {
            stack.thaw("kafka");
        }

        eventually().untilAsserted(() -> assertThat(sale.orderIds()).containsAll(accepted));
    }

    private boolean isReplica(String node) {
        try (RedisClient client = RedisClient.create("redis://" + Loopback.address(stack.port(node)))) {
            return client.connect().sync().info("replication").contains("role:slave");
        }
    }

    private void sellAcrossAFailover(Consumer<String> fail, Consumer<String> recover) {
        Sale sale = saleOf(30);
        String old = primary();
        // With Kafka frozen the accepted claims stay in Redis, so only the replicas have them after the failover.
        stack.freeze("kafka");
        List<String> accepted = new ArrayList<>();
        try {
            newBuyers(10).forEach(buyer -> accepted.add(sale.claim(buyer).orderId()));
            fail.accept(old);
        } finally {
            stack.thaw("kafka");
        }

        Buyer later = newBuyer();
        accepted.add(sale.order(later));

        assertThat(primary()).isNotEqualTo(old);
        sale.awaitBooks(19, 11, 0);
        assertThat(sale.orderIds()).containsExactlyInAnyOrderElementsOf(accepted);
        // This read needs the order service's connection, the rebuild needs Redisson's, and the pause needs the
        // gateway's.
        assertThat(answered(() -> later.orders(sale.id())).json().path("items")).hasSize(1);
        answered(() -> operator.rebuild(sale.id())).expect(200);
        operator.pause(sale.id()).expect(200);
        sale.awaitState("PAUSED");
        awaitHealthy();

        recover.accept(old);
        awaitEveryNode();
        operator.resume(sale.id()).expect(200);
        sale.awaitState("OPEN");
        assertThat(sale.buyTheRest()).isEqualTo(19);
        sale.awaitBooks(0, 30, 0);
    }

    /** Asks as the services do, because {@code SENTINEL MASTER} names the old primary until every replica has moved. */
    private String primary() {
        try (RedisClient client =
                RedisClient.create("redis://" + stack.redisSentinels().getFirst())) {
            var address =
                    (InetSocketAddress) client.connectSentinel().sync().getMasterAddrByName(Sentinel.PRIMARY_NAME);
            return "redis-" + (stack.redisNodes().indexOf(Loopback.address(address.getPort())) + 1);
        }
    }

    private static Map<String, String> primaryKnownTo(String sentinel) {
        try (RedisClient client = RedisClient.create("redis://" + sentinel)) {
            return client.connectSentinel().sync().master(Sentinel.PRIMARY_NAME);
        }
    }
}
