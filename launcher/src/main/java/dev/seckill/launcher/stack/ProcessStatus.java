package dev.seckill.launcher.stack;

import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.ProcessState;
import org.jspecify.annotations.Nullable;

/** A process at one moment. A stopped one has no pid. */
public record ProcessStatus(String name, @Nullable Long pid, int port, ProcessState state) {

    static ProcessStatus of(Daemon daemon) {
        return new ProcessStatus(daemon.name(), daemon.pid().orElse(null), daemon.port(), daemon.state());
    }
}
