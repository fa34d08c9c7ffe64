package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.store.RedisConnection;
import io.lettuce.core.KillArgs;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.Partitions;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** Faults that move a sale's buckets to other servers of a Redis Cluster. */
public final class ClusterFaults {

    private static final int CLAIMS_UNREPLICATED = 30;
    private static final int SLOTS_MOVED = 4;
    private static final int KEYS_IN_SLOT_MAX = 100_000;
    private static final int MIGRATE_TIMEOUT_MILLIS = 10_000;

    private ClusterFaults() {}

    /** Selling resumes at the failover, while the old primary is still dead. */
    public static InjectedFault killPrimary(FaultContext context) {
        Failover failover = failOver(context);
        context.awaitAnswered(CLAIMS_UNREPLICATED);
        context.stack().start(failover.oldPrimary());
        return new InjectedFault(failover.killedAt(), failover.proof());
    }

    /** The new primary has no replica to wait for, so its buckets sell again only once the old one is back. */
    public static InjectedFault killPrimaryThatWaits(FaultContext context) {
        Failover failover = failOver(context);
        FaultContext.require(failover.claimsRefused() > 0, "no claim waited for the replica");
        context.stack().start(failover.oldPrimary());
        return InjectedFault.overNow(
                "%s; %d claims had waited for it in vain", failover.proof(), failover.claimsRefused());
    }

    public static InjectedFault moveSlots(FaultContext context) {
        List<Integer> slots = context.buckets().stream()
                .map(bucket -> SlotHash.getSlot(bucket.key()))
                .distinct()
                .limit(SLOTS_MOVED)
                .toList();
        int keys = 0;
        for (int slot : slots) {
            keys += move(context, slot);
        }
        return InjectedFault.overNow(
                "%d of the sale's slots moved to other primaries, with %d keys", slots.size(), keys);
    }

    private record Failover(String oldPrimary, Instant killedAt, long claimsRefused, String proof) {}

    /** Cuts the replica off before it kills the primary, so that some writes exist only on the primary. */
    private static Failover failOver(FaultContext context) {
        LocalStack stack = context.stack();
        int slot = SlotHash.getSlot(context.buckets().getFirst().key());
        Partitions nodes = nodesSeenBy(stack.redisNodes().getFirst());
        RedisClusterNode primary = nodes.getMasterBySlot(slot);
        RedisClusterNode replica = nodes.stream()
                .filter(node -> primary.getNodeId().equals(node.getSlaveOf()))
                .findFirst()
                .orElseThrow();
        long missed;
        Instant cutOffAt;
        try (RedisConnection oldPrimary = RedisConnection.node(address(primary))) {
            stack.freeze(name(stack, replica));
            oldPrimary.commands().clientKill(KillArgs.Builder.typeSlave());
            cutOffAt = Instant.now();
            long offset = replicationOffset(oldPrimary);
            context.awaitAnswered(CLAIMS_UNREPLICATED);
            missed = replicationOffset(oldPrimary) - offset;
        }
        long refused = context.claimsSince(cutOffAt, Call::inDoubt);
        stack.kill(name(stack, primary));
        Instant killedAt = Instant.now();
        stack.thaw(name(stack, replica));
        FaultContext.require(missed > 0, "the replica missed nothing");
        FaultContext.waitUntil(
                "the replica took over",
                () -> nodesSeenBy(address(replica))
                        .getMasterBySlot(slot)
                        .getNodeId()
                        .equals(replica.getNodeId()));
        return new Failover(
                name(stack, primary),
                killedAt,
                refused,
                String.format(
                        Locale.ROOT,
                        "%s took over from %s without its last %,d bytes of writes",
                        name(stack, replica),
                        name(stack, primary),
                        missed));
    }

    /** Migrates a slot, with claims arriving while its keys are on both servers. Returns the number of keys moved. */
    private static int move(FaultContext context, int slot) {
        Partitions nodes = nodesSeenBy(context.stack().redisNodes().getFirst());
        RedisClusterNode from = nodes.getMasterBySlot(slot);
        List<RedisClusterNode> others = nodes.stream()
                .filter(node -> !node.hasNoSlots() && !node.equals(from))
                .toList();
        RedisClusterNode to = others.get(context.random().nextInt(others.size()));
        int moved = 0;
        try (RedisConnection source = RedisConnection.node(address(from));
                RedisConnection target = RedisConnection.node(address(to))) {
            target.commands().clusterSetSlotImporting(slot, from.getNodeId());
            source.commands().clusterSetSlotMigrating(slot, to.getNodeId());
            for (List<String> keys = keysIn(source, slot); !keys.isEmpty(); keys = keysIn(source, slot)) {
                for (String key : keys) {
                    source.commands().migrate(Loopback.HOST, to.getUri().getPort(), key, 0, MIGRATE_TIMEOUT_MILLIS);
                    if (++moved == 1) {
                        context.awaitAnswered(20);
                    }
                }
            }
            target.commands().clusterSetSlotNode(slot, to.getNodeId());
            source.commands().clusterSetSlotNode(slot, to.getNodeId());
        }
        FaultContext.waitUntil(
                "every node knew the slot's new place",
                () -> context.stack().redisNodes().stream()
                        .allMatch(node -> to.equals(nodesSeenBy(node).getMasterBySlot(slot))));
        return moved;
    }

    private static List<String> keysIn(RedisConnection node, int slot) {
        return node.commands().clusterGetKeysInSlot(slot, KEYS_IN_SLOT_MAX);
    }

    private static long replicationOffset(RedisConnection node) {
        return node.info("replication", "master_repl_offset");
    }

    private static Partitions nodesSeenBy(String address) {
        try (RedisConnection node = RedisConnection.node(address)) {
            return ClusterPartitionParser.parse(node.commands().clusterNodes());
        }
    }

    private static String address(RedisClusterNode node) {
        return Loopback.address(node.getUri().getPort());
    }

    private static String name(LocalStack stack, RedisClusterNode node) {
        return "redis-" + (stack.redisNodes().indexOf(address(node)) + 1);
    }
}
