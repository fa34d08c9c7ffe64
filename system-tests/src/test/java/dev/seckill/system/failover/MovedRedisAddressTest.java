package dev.seckill.system.failover;

import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Startup;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.redis.RedisServer;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.fault.injection.ReplyDroppingProxy;
import dev.seckill.loadtest.store.RedisConnection;
import dev.seckill.system.support.AbstractStackTest;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.SharedStacks;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** A managed Redis has one address, which leads to another server after a failover. The old one stays up as a replica. */
class MovedRedisAddressTest extends AbstractStackTest {
    private static final int LOCK_CONNECTIONS = 8;

    private ReplyDroppingProxy address;

    @Override
    protected LocalStack sharedStack() throws IOException {
        address = new ReplyDroppingProxy(0);
        LocalStack shared = SharedStacks.named(
                "moved-address", options -> options.withSetting("spring.data.redis.port", "" + address.port()));
        address.moveTo(shared.port("redis-1"));
        return shared;
    }

    @AfterAll
    void stopBeforeTheAddressGoes() {
        SharedStacks.stopRunning();
        address.close();
    }

    @Test
    void everyConnectionLeavesADemotedPrimary() throws IOException {
        int port = stack.port("redis-1") + 1;
        var standby =
                new Daemon(Workspace.in(stack.dataFolder("redis-1").getParent(), "standby"), new RedisServer(port));
        Startup.of(List.of(standby));
        try (RedisConnection next = RedisConnection.node(Loopback.address(port))) {
            Sale sale = saleOf(3);
            sale.order(newBuyer());
            redis.commands().configSet("repl-diskless-sync-delay", "0");
            next.commands().replicaof(Loopback.HOST, stack.port("redis-1"));
            eventually().until(() -> next.commands().info("replication").contains("master_link_status:up"));
            eventually()
                    .untilAsserted(() -> assertThat(Files.readString(stack.logFile("seckill-1")))
                            .contains("seckill.wait-for-replicas is 0. Set it to 1."));

            next.commands().replicaofNoOne();
            // The old primary gets no more writes, so a service that stayed with it would give old answers.
            redis.commands().replicaof(Loopback.HOST, port + 1);
            awaitDown("redis", "READONLY");
            address.moveTo(port);

            Buyer later = newBuyer();
            sale.order(later);
            assertThat(answered(() -> later.orders(sale.id())).json().path("items"))
                    .hasSize(1);
            answered(() -> operator.rebuild(sale.id())).expect(200);
            // A rebuild takes the sale's lock, whose client has a pool of its own. Every connection of it must work.
            for (int connection = 0; connection < LOCK_CONNECTIONS; connection++) {
                operator.rebuild(sale.id()).expect(200);
            }
            sale.awaitBooks(1, 2, 0);
            operator.pause(sale.id()).expect(200);
            sale.awaitState("PAUSED");
            awaitHealthy();
        } finally {
            standby.stop();
        }
    }
}
