package dev.seckill.loadtest.chaos.fault;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.Redis;
import dev.seckill.loadtest.client.Call;
import io.lettuce.core.KillArgs;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.Partitions;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** The sale's buckets change servers. */
public final class ClusterFaults {

    private static final int CLAIMS_UNREPLICATED = 30;
    private static final int SLOTS_MOVED = 4;
    private static final int KEYS_IN_SLOT_MAX = 100_000;
    private static final int MIGRATE_TIMEOUT_MILLIS = 10_000;

    private ClusterFaults() {}

    /** Selling resumes at the failover, while the old primary is still dead. */
    public static Strike killPrimary(Scene scene) {
        Failover failover = failOver(scene);
        scene.awaitAnswered(CLAIMS_UNREPLICATED);
        scene.stack().start(failover.oldPrimary());
        return new Strike(failover.killedAt(), failover.proof());
    }

    /** The new primary has no replica to wait for, so its buckets sell again only once the old one is back. */
    public static Strike killPrimaryThatWaits(Scene scene) {
        Failover failover = failOver(scene);
        Scene.require(failover.claimsRefused() > 0, "no claim waited for the replica");
        scene.stack().start(failover.oldPrimary());
        return Strike.overAt(
                Instant.now(), "%s; %d claims had waited for it in vain", failover.proof(), failover.claimsRefused());
    }

    public static Strike moveSlots(Scene scene) {
        List<Integer> slots = scene.buckets().stream()
                .map(bucket -> SlotHash.getSlot(bucket.key()))
                .distinct()
                .limit(SLOTS_MOVED)
                .toList();
        int keys = 0;
        for (int slot : slots) {
            keys += move(scene, slot);
        }
        return Strike.overAt(
                Instant.now(), "%d of the sale's slots moved to other primaries, with %d keys", slots.size(), keys);
    }

    private record Failover(String oldPrimary, Instant killedAt, long claimsRefused, String proof) {}

    /** The replica is cut off first, so that the primary dies with writes that it alone has. */
    private static Failover failOver(Scene scene) {
        LocalStack stack = scene.stack();
        int slot = SlotHash.getSlot(scene.buckets().getFirst().key());
        Partitions nodes = nodesSeenBy(stack.redisNodes().getFirst());
        RedisClusterNode primary = nodes.getMasterBySlot(slot);
        RedisClusterNode replica = nodes.stream()
                .filter(node -> primary.getNodeId().equals(node.getSlaveOf()))
                .findFirst()
                .orElseThrow();
        long missed;
        Instant cutOffAt;
        try (Redis doomed = Redis.node(address(primary))) {
            stack.freeze(name(stack, replica));
            doomed.commands().clientKill(KillArgs.Builder.typeSlave());
            cutOffAt = Instant.now();
            long offset = replicationOffset(doomed);
            scene.awaitAnswered(CLAIMS_UNREPLICATED);
            missed = replicationOffset(doomed) - offset;
        }
        long refused = scene.claimsSince(cutOffAt, Call::inDoubt);
        stack.kill(name(stack, primary));
        Instant killedAt = Instant.now();
        stack.thaw(name(stack, replica));
        Scene.require(missed > 0, "the replica missed nothing");
        Scene.waitUntil(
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

    /** Claims arrive while the slot's keys are split between two servers. Returns the keys moved. */
    private static int move(Scene scene, int slot) {
        Partitions nodes = nodesSeenBy(scene.stack().redisNodes().getFirst());
        RedisClusterNode from = nodes.getMasterBySlot(slot);
        List<RedisClusterNode> others = nodes.stream()
                .filter(node -> !node.hasNoSlots() && !node.equals(from))
                .toList();
        RedisClusterNode to = others.get(scene.random().nextInt(others.size()));
        int moved = 0;
        try (Redis source = Redis.node(address(from));
                Redis target = Redis.node(address(to))) {
            target.commands().clusterSetSlotImporting(slot, from.getNodeId());
            source.commands().clusterSetSlotMigrating(slot, to.getNodeId());
            for (List<String> keys = keysIn(source, slot); !keys.isEmpty(); keys = keysIn(source, slot)) {
                for (String key : keys) {
                    source.commands().migrate(Loopback.HOST, to.getUri().getPort(), key, 0, MIGRATE_TIMEOUT_MILLIS);
                    if (++moved == 1) {
                        scene.awaitAnswered(20);
                    }
                }
            }
            target.commands().clusterSetSlotNode(slot, to.getNodeId());
            source.commands().clusterSetSlotNode(slot, to.getNodeId());
        }
        Scene.waitUntil(
                "every node knew the slot's new place",
                () -> scene.stack().redisNodes().stream()
                        .allMatch(node -> to.equals(nodesSeenBy(node).getMasterBySlot(slot))));
        return moved;
    }

    private static List<String> keysIn(Redis node, int slot) {
        return node.commands().clusterGetKeysInSlot(slot, KEYS_IN_SLOT_MAX);
    }

    private static long replicationOffset(Redis node) {
        String field = "master_repl_offset:";
        return node.commands()
                .info("replication")
                .lines()
                .filter(line -> line.startsWith(field))
                .mapToLong(line -> Long.parseLong(line.substring(field.length())))
                .sum();
    }

    private static Partitions nodesSeenBy(String address) {
        try (Redis node = Redis.node(address)) {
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
