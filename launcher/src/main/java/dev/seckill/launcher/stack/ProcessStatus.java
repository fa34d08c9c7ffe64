package dev.seckill.launcher.stack;

import dev.seckill.launcher.process.ManagedProcess;
import dev.seckill.launcher.process.ProcessState;
import org.jspecify.annotations.Nullable;

/** A process at one moment. A stopped one has no pid. */
public record ProcessStatus(String name, @Nullable Long pid, int port, ProcessState state) {

    static ProcessStatus of(ManagedProcess process) {
        return new ProcessStatus(process.name(), process.pid().orElse(null), process.port(), process.state());
    }
}
