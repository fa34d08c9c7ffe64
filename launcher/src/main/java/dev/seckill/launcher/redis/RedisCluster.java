package dev.seckill.launcher.redis;

import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.ReadinessProbe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A cluster of three primaries, each with a replica. Until the cluster has been formed, each readiness check also runs
 * the remaining set-up steps, so the next start completes one that was interrupted.
 */
public record RedisCluster(List<ClusterNode> nodes, Path membershipFolder) implements ReadinessProbe {

    public static final int PRIMARIES = 3;
    public static final int NODES = 2 * PRIMARIES;

    private static final int SLOTS = 16_384;

    @Override
    public void check() throws IOException {
        Path formed = membershipFolder.resolve("formed");
        if (Files.notExists(formed)) {
            assignSlots();
            introduceNodes();
            attachReplicas();
            requireReplicasKnownToAll();
            TextFiles.writePrivately(formed, "");
        }
        for (ClusterNode node : nodes) {
            requireServing(node);
        }
    }

    private void assignSlots() throws IOException {
        for (int i = 0; i < PRIMARIES; i++) {
            ClusterNode primary = nodes.get(i);
            if (primary.call("CLUSTER INFO").contains("cluster_slots_assigned:0")) {
                primary.call("CLUSTER ADDSLOTSRANGE %s %s"
                        .formatted(SLOTS * i / PRIMARIES, SLOTS * (i + 1) / PRIMARIES - 1));
            }
        }
    }

    /** Introduces every node to every other, which is seconds faster than waiting for the cluster's gossip. */
    private void introduceNodes() throws IOException {
        for (ClusterNode node : nodes) {
            String known = node.call("CLUSTER NODES");
            for (ClusterNode peer : nodes) {
                if (!known.contains(":" + peer.port() + "@")) {
                    node.call("CLUSTER MEET %s %s %s".formatted(Loopback.HOST, peer.port(), peer.busPort()));
                }
            }
        }
    }

    private void attachReplicas() throws IOException {
        for (int i = 0; i < PRIMARIES; i++) {
            ClusterNode replica = nodes.get(PRIMARIES + i);
            if (!replica.call("INFO replication").contains("role:slave")) {
                replica.call("CLUSTER REPLICATE " + nodes.get(i).call("CLUSTER MYID"));
            }
        }
    }

    private void requireReplicasKnownToAll() throws IOException {
        for (ClusterNode node : nodes) {
            long replicas = node.call("CLUSTER NODES")
                    .lines()
                    .filter(peer -> peer.contains("slave"))
                    .count();
            require(replicas == NODES - PRIMARIES, node, "does not know every replica");
        }
    }

    private static void requireServing(ClusterNode node) throws IOException {
        String cluster = node.call("CLUSTER INFO");
        require(cluster.contains("cluster_state:ok"), node, "says that the cluster is down");
        require(cluster.contains("cluster_slots_ok:" + SLOTS), node, "sees slots that nobody serves");
        require(!node.call("CLUSTER NODES").contains("fail"), node, "takes a peer for failed");
        require(!node.call("INFO replication").contains("master_link_status:down"), node, "is not in sync");
    }

    private static void require(boolean condition, ClusterNode node, String otherwise) throws IOException {
        if (!condition) {
            throw new IOException("the node on port " + node.port() + " " + otherwise);
        }
    }
}
