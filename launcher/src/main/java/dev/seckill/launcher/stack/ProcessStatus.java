package dev.seckill.launcher.stack;

import dev.seckill.launcher.process.Part;
import dev.seckill.launcher.process.ProcessState;
import org.jspecify.annotations.Nullable;

/** A process at one moment. A stopped one has no pid. */
public record ProcessStatus(String name, @Nullable Long pid, int port, ProcessState state) {

    static ProcessStatus of(Part part) {
        return new ProcessStatus(part.name(), part.pid().orElse(null), part.port(), part.state());
    }
}
