package dev.seckill.launcher.process;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A program that counts as ready once its first port accepts connections. */
public record TcpServerProgram(List<Integer> ports, List<String> command, Map<String, String> environment)
        implements Program {
    @Override
    public List<String> command(Workspace workspace) {
        return command;
    }

    @Override
    public void checkReady() throws IOException {
        Loopback.connect(ports.getFirst()).close();
    }
}
