package dev.seckill.loadtest.chaos;

import static dev.seckill.loadtest.chaos.Shape.BEHIND_PROXY;
import static dev.seckill.loadtest.chaos.Shape.CLUSTER;
import static dev.seckill.loadtest.chaos.Shape.SINGLE;
import static dev.seckill.loadtest.chaos.Shape.WAITING_FOR_REPLICA;

import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.chaos.fault.ClusterFaults;
import dev.seckill.loadtest.chaos.fault.Draws;
import dev.seckill.loadtest.chaos.fault.Fault;
import dev.seckill.loadtest.chaos.fault.Freezes;
import dev.seckill.loadtest.chaos.fault.Kills;
import dev.seckill.loadtest.chaos.fault.LargeRebuild;
import dev.seckill.loadtest.chaos.fault.LostReplies;
import dev.seckill.loadtest.chaos.fault.QueueFaults;
import dev.seckill.loadtest.chaos.fault.Rebuilds;
import dev.seckill.loadtest.chaos.fault.RedisLosses;
import java.util.List;
import java.util.Optional;

/**
 * A fault, and the stack that it strikes.
 *
 * @param destroysWrites Redis loses writes that it had acknowledged, so an accepted claim may be lost
 */
record Scenario(String name, Shape shape, Fault fault, boolean destroysWrites) {

    /** In the order that needs the fewest restarts. */
    static final List<Scenario> ALL = List.of(
            new Scenario("unreadable-message", SINGLE, QueueFaults::unreadableMessages),
            new Scenario("flush-redis", SINGLE, RedisLosses::flush).destroyingWrites(),
            new Scenario("old-snapshot", SINGLE, RedisLosses::oldSnapshot).destroyingWrites(),
            new Scenario("kill-redis", SINGLE, Kills.stoppingSales("redis-1")),
            new Scenario("kill-mysql", SINGLE, Kills.stoppingOrders("mysql")),
            new Scenario("kill-kafka", SINGLE, Kills.stoppingOrders("kafka")),
            new Scenario("kill-order", SINGLE, Kills.stoppingOrders("order-1")),
            new Scenario("kill-gateway", SINGLE, Kills.stoppingSales("gateway-1")),
            new Scenario("kill-seckill", SINGLE, Kills.stoppingSales("seckill-1")),
            new Scenario("kill-rebuild", SINGLE, Rebuilds::killHalfWay),
            new Scenario("kill-draw", SINGLE, Draws::killHalfWay),
            new Scenario("flush-draw", SINGLE, Draws::flush).destroyingWrites(),
            new Scenario("kill-kafka-then-seckill", SINGLE, Kills::kafkaThenSeckill),
            new Scenario("kill-all", SINGLE, Kills::everything),
            new Scenario("rewind-consumers", SINGLE, QueueFaults::rewindConsumers),
            new Scenario("large-rebuild", SINGLE, LargeRebuild::strike),
            new Scenario("drop-replies", BEHIND_PROXY, LostReplies::dropGrantsAndReleases),
            new Scenario("move-slots", CLUSTER, ClusterFaults::moveSlots),
            new Scenario("freeze-relay", CLUSTER, Freezes::relay),
            new Scenario("freeze-consumer", CLUSTER, Freezes::consumer),
            new Scenario("freeze-rebuilder", CLUSTER, Freezes::rebuilder),
            new Scenario("kill-primary", CLUSTER, ClusterFaults::killPrimary).destroyingWrites(),
            new Scenario("kill-primary-waiting", WAITING_FOR_REPLICA, ClusterFaults::killPrimaryThatWaits));

    Scenario(String name, Shape shape, Fault fault) {
        this(name, shape, fault, false);
    }

    static Optional<Scenario> named(String name) {
        return ALL.stream().filter(scenario -> scenario.name().equals(name)).findFirst();
    }

    boolean excuses(Finding finding) {
        return destroysWrites && finding.kind() == Finding.Kind.LOST_CLAIM;
    }

    private Scenario destroyingWrites() {
        return new Scenario(name, shape, fault, true);
    }
}
