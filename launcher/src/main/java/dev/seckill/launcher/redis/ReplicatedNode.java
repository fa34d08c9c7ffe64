package dev.seckill.launcher.redis;

import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A Redis server whose role the Sentinels decide. They store it in the server's configuration file, so that it lasts
 * through a restart.
 *
 * @param firstPrimaryPort the port of the node that is the primary until the first failover
 */
public record ReplicatedNode(int port, int firstPrimaryPort, Path membershipFolder) implements Program {
    @Override
    public List<Integer> ports() {
        return List.of(port);
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        if (Files.notExists(configuration(workspace))) {
            TextFiles.writePrivately(
                    configuration(workspace),
                    port == firstPrimaryPort ? "" : "replicaof %s %s%n".formatted(Loopback.HOST, firstPrimaryPort));
        }
    }

    @Override
    public List<String> command(Workspace workspace) {
        List<String> command = new ArrayList<>(new RedisServer(port).command(workspace));
        command.add(1, configuration(workspace).toString());
        command.addAll(List.of("--repl-diskless-sync-delay", "0"));
        // A primary that is cut off from the others must refuse writes, because that is what makes the
        // services leave it.
        command.addAll(List.of("--min-replicas-to-write", "1", "--min-replicas-max-lag", "3"));
        // A replica would otherwise ignore SIGTERM while it writes out the copy it has just received.
        command.addAll(List.of("--shutdown-on-sigterm", "force"));
        return command;
    }

    @Override
    public void checkReady() throws IOException {
        new RedisServer(port).checkReady();
    }

    private Path configuration(Workspace workspace) {
        return membershipFolder.resolve(workspace.name() + ".conf");
    }
}
