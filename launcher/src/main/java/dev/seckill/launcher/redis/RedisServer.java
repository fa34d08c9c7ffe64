package dev.seckill.launcher.redis;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.tools.ServerBinary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A Redis server that writes each change to disk before it answers. */
public record RedisServer(int port) implements Program {
    public static final List<String> SETTINGS =
            List.of("--appendonly", "yes", "--appendfsync", "always", "--save", "", "--maxmemory-policy", "noeviction");

    @Override
    public List<Integer> ports() {
        return List.of(port);
    }

    @Override
    public List<String> command(Workspace workspace) {
        List<String> command = new ArrayList<>();
        command.add(ServerBinary.REDIS.find().toString());
        command.addAll(List.of("--bind", Loopback.HOST));
        command.addAll(List.of("--port", Integer.toString(port)));
        command.addAll(SETTINGS);
        return command;
    }

    @Override
    public void checkReady() throws IOException {
        new RedisClient(port).call("PING");
    }
}
