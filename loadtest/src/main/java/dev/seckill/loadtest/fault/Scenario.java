package dev.seckill.loadtest.fault;

import static dev.seckill.loadtest.fault.Topology.BEHIND_PROXY;
import static dev.seckill.loadtest.fault.Topology.CLUSTER;
import static dev.seckill.loadtest.fault.Topology.ON_SMALL_DISKS;
import static dev.seckill.loadtest.fault.Topology.REPLICATED;
import static dev.seckill.loadtest.fault.Topology.SINGLE;
import static dev.seckill.loadtest.fault.Topology.WAITING_FOR_REPLICA;
import static dev.seckill.loadtest.fault.injection.Requirement.NAMESPACES;
import static java.util.stream.Collectors.toSet;

import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.fault.injection.CampaignFaults;
import dev.seckill.loadtest.fault.injection.ClockFault;
import dev.seckill.loadtest.fault.injection.ClusterFaults;
import dev.seckill.loadtest.fault.injection.DrawFaults;
import dev.seckill.loadtest.fault.injection.FailoverFaults;
import dev.seckill.loadtest.fault.injection.Fault;
import dev.seckill.loadtest.fault.injection.FreezeFaults;
import dev.seckill.loadtest.fault.injection.FullStoreFaults;
import dev.seckill.loadtest.fault.injection.KafkaDataLossFaults;
import dev.seckill.loadtest.fault.injection.KillFaults;
import dev.seckill.loadtest.fault.injection.LargeRebuildFault;
import dev.seckill.loadtest.fault.injection.LostReplyFault;
import dev.seckill.loadtest.fault.injection.Network;
import dev.seckill.loadtest.fault.injection.PartitionFaults;
import dev.seckill.loadtest.fault.injection.ProviderFaults;
import dev.seckill.loadtest.fault.injection.QueueFaults;
import dev.seckill.loadtest.fault.injection.RandomFaults;
import dev.seckill.loadtest.fault.injection.RebuildFaults;
import dev.seckill.loadtest.fault.injection.RedisDataLossFaults;
import dev.seckill.loadtest.fault.injection.ReplicatedStore;
import dev.seckill.loadtest.fault.injection.Requirement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A fault and the topology of the stack that it needs.
 *
 * @param destroysWrites Redis or Kafka loses writes that it had acknowledged, so an accepted claim may be lost
 */
record Scenario(String name, Topology topology, Fault fault, boolean destroysWrites, Set<Requirement> needs) {

    static final Scenario RANDOM = new Scenario("random-faults", REPLICATED, RandomFaults::overlapping);

    /** The scenarios are listed in the order that needs the fewest restarts. */
    static final List<Scenario> ALL = List.of(
            new Scenario("unreadable-message", SINGLE, QueueFaults::unreadableMessages),
            new Scenario("flush-redis", SINGLE, RedisDataLossFaults::flush).destroyingWrites(),
            new Scenario("old-snapshot", SINGLE, RedisDataLossFaults::oldSnapshot).destroyingWrites(),
            new Scenario("kill-redis", SINGLE, KillFaults.stoppingSales("redis-1")),
            new Scenario("kill-mysql", SINGLE, KillFaults.stoppingOrders("mysql")),
            new Scenario("kill-kafka", SINGLE, KillFaults.stoppingOrders("kafka")),
            new Scenario("kill-order", SINGLE, KillFaults.stoppingOrders("order-1")),
            new Scenario("kill-order-paying", SINGLE, ProviderFaults::killOrderService),
            new Scenario("kill-gateway", SINGLE, KillFaults.stoppingSales("gateway-1")),
            new Scenario("kill-seckill", SINGLE, KillFaults.stoppingSales("seckill-1")),
            new Scenario("kill-rebuild", SINGLE, RebuildFaults::killHalfWay),
            new Scenario("kill-draw", SINGLE, DrawFaults::killHalfWay),
            new Scenario("flush-draw", SINGLE, DrawFaults::flush).destroyingWrites(),
            new Scenario("flush-campaign", SINGLE, CampaignFaults::flush).destroyingWrites(),
            new Scenario("kill-kafka-then-seckill", SINGLE, KillFaults::kafkaThenSeckill),
            new Scenario("kill-all", SINGLE, KillFaults::everything),
            new Scenario("rewind-consumers", SINGLE, QueueFaults::rewindConsumers),
            new Scenario("large-rebuild", SINGLE, LargeRebuildFault::inject),
            new Scenario("wipe-kafka", SINGLE, KafkaDataLossFaults.wipeAndKill()).destroyingWrites(),
            new Scenario("wipe-kafka-kill-order", SINGLE, KafkaDataLossFaults.wipeAndKill("order-1"))
                    .destroyingWrites(),
            new Scenario("full-redis", SINGLE, FullStoreFaults::redisMemory),
            new Scenario("redis-clock-ahead", SINGLE, ClockFault::redisAhead).needing(Requirement.FAKE_TIME),
            partition("gateway", "redis"),
            partition("seckill", "redis"),
            partition("seckill", "mysql"),
            partition("seckill", "kafka"),
            partition("order", "redis"),
            partition("order", "mysql"),
            partition("order", "kafka"),
            new Scenario("slow-links", SINGLE, PartitionFaults::slowLinks).needing(NAMESPACES),
            new Scenario("drop-replies", BEHIND_PROXY, LostReplyFault::dropGrantsAndReleases),
            new Scenario("full-disk-mysql", ON_SMALL_DISKS, FullStoreFaults::mysqlDisk).needing(NAMESPACES),
            new Scenario("full-disk-kafka", ON_SMALL_DISKS, FullStoreFaults::kafkaDisk).needing(NAMESPACES),
            new Scenario("move-slots", CLUSTER, ClusterFaults::moveSlots),
            new Scenario("campaign-on-cluster", CLUSTER, CampaignFaults::loseOrdersAndKill),
            new Scenario("freeze-relay", CLUSTER, FreezeFaults::relay),
            new Scenario("freeze-consumer", CLUSTER, FreezeFaults::consumer),
            new Scenario("freeze-rebuilder", CLUSTER, FreezeFaults::rebuilder),
            new Scenario("kill-primary", CLUSTER, ClusterFaults::killPrimary).destroyingWrites(),
            new Scenario("kill-primary-waiting", WAITING_FOR_REPLICA, ClusterFaults::killPrimaryThatWaits),
            new Scenario("failover-redis", REPLICATED, FailoverFaults.killLeaderOf(ReplicatedStore.REDIS)),
            new Scenario("failover-mysql", REPLICATED, FailoverFaults.killLeaderOf(ReplicatedStore.MYSQL)),
            new Scenario("failover-kafka", REPLICATED, FailoverFaults.killLeaderOf(ReplicatedStore.KAFKA)),
            new Scenario("kill-each", REPLICATED, FailoverFaults::killEach),
            new Scenario("old-primary-redis", REPLICATED, FailoverFaults.freezeLeaderOf(ReplicatedStore.REDIS)),
            new Scenario("old-primary-mysql", REPLICATED, FailoverFaults.freezeLeaderOf(ReplicatedStore.MYSQL)),
            new Scenario("old-leader-kafka", REPLICATED, FailoverFaults.freezeLeaderOf(ReplicatedStore.KAFKA)),
            split("split-redis", ReplicatedStore.REDIS, Network.Damage.CUT),
            split("split-mysql", ReplicatedStore.MYSQL, Network.Damage.CUT),
            split("split-kafka", ReplicatedStore.KAFKA, Network.Damage.CUT),
            split("one-way-redis", ReplicatedStore.REDIS, Network.Damage.CANNOT_SEND),
            split("one-way-mysql", ReplicatedStore.MYSQL, Network.Damage.CANNOT_SEND),
            split("one-way-kafka", ReplicatedStore.KAFKA, Network.Damage.CANNOT_SEND),
            new Scenario("split-only-leader-kafka", REPLICATED, FailoverFaults::cutOffOnlyKafkaLeader)
                    .needing(NAMESPACES),
            RANDOM);

    Scenario(String name, Topology topology, Fault fault) {
        this(name, topology, fault, false, topology == REPLICATED ? Set.of(Requirement.GROUP_REPLICATION) : Set.of());
    }

    static Optional<Scenario> named(String name) {
        return ALL.stream().filter(scenario -> scenario.name().equals(name)).findFirst();
    }

    Optional<Requirement> unmetNeed() {
        return needs.stream().sorted().filter(need -> !need.isMet()).findFirst();
    }

    boolean excuses(Finding finding) {
        return destroysWrites && finding.kind() == Finding.Kind.LOST_CLAIM;
    }

    private Scenario destroyingWrites() {
        return new Scenario(name, topology, fault, true, needs);
    }

    private Scenario needing(Requirement more) {
        return new Scenario(
                name,
                topology,
                fault,
                destroysWrites,
                Stream.concat(needs.stream(), Stream.of(more)).collect(toSet()));
    }

    private static Scenario partition(String service, String store) {
        return new Scenario(
                        "partition-%s-%s".formatted(service, store),
                        SINGLE,
                        PartitionFaults.between(service + "-1", store.equals("redis") ? "redis-1" : store))
                .needing(NAMESPACES);
    }

    private static Scenario split(String name, ReplicatedStore store, Network.Damage damage) {
        return new Scenario(name, REPLICATED, FailoverFaults.cutOffLeaderOf(store, damage)).needing(NAMESPACES);
    }
}
