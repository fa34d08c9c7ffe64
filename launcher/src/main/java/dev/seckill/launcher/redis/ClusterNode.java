package dev.seckill.launcher.redis;

import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A Redis server that is one node of a cluster.
 *
 * @param membershipFolder holds the node's cluster configuration. It is separate from the data, so that the node stays
 *     in the cluster when its data is wiped or restored.
 */
public record ClusterNode(int port, int busPort, Path membershipFolder) implements Program {

    @Override
    public List<Integer> ports() {
        return List.of(port, busPort);
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        Files.createDirectories(membershipFolder);
    }

    @Override
    public List<String> command(Workspace workspace) {
        Path membership = membershipFolder.resolve(workspace.name() + ".conf");
        List<String> command = new ArrayList<>(new RedisServer(port).command(workspace));
        command.addAll(List.of("--cluster-enabled", "yes"));
        command.addAll(List.of("--cluster-port", Integer.toString(busPort)));
        command.addAll(List.of("--cluster-config-file", membership.toString()));
        command.addAll(List.of("--cluster-node-timeout", "3000"));
        command.addAll(List.of("--cluster-require-full-coverage", "no"));
        command.addAll(List.of("--cluster-replica-validity-factor", "0"));
        command.addAll(List.of("--repl-diskless-sync-delay", "0"));
        // A replica would otherwise ignore SIGTERM while it writes out the copy it has just received.
        command.addAll(List.of("--shutdown-on-sigterm", "force"));
        return command;
    }

    @Override
    public void checkReady() throws IOException {
        new RedisServer(port).checkReady();
    }

    String call(String command) throws IOException {
        return new RedisClient(port).call(command);
    }
}
