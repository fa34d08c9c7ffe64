package dev.seckill.launcher.redis;

import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.tools.ServerBinary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A Redis Sentinel. It keeps what it learns in its configuration file, so that file is written only once. */
public record Sentinel(int port, int firstPrimaryPort, Path membershipFolder) implements Program {
    public static final String PRIMARY_NAME = "seckill";

    @Override
    public List<Integer> ports() {
        return List.of(port);
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        if (Files.notExists(configuration(workspace))) {
            TextFiles.writePrivately(
                    configuration(workspace), """
            bind %2$s
            port %3$s
            sentinel announce-ip %2$s
            sentinel monitor %1$s %2$s %4$s 2
            sentinel down-after-milliseconds %1$s 3000
            sentinel failover-timeout %1$s 5000
            """.formatted(PRIMARY_NAME, Loopback.HOST, port, firstPrimaryPort));
        }
    }

    @Override
    public List<String> command(Workspace workspace) {
        return List.of(
                ServerBinary.REDIS.find().toString(), configuration(workspace).toString(), "--sentinel");
    }

    @Override
    public void checkReady() throws IOException {
        new RedisClient(port).call("PING");
    }

    private Path configuration(Workspace workspace) {
        return membershipFolder.resolve(workspace.name() + ".conf");
    }
}
