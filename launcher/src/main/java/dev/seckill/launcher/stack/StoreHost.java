package dev.seckill.launcher.stack;

import dev.seckill.launcher.process.Part;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import java.util.Optional;

/** Runs stores in some other way than as processes. A module offers one by naming it in {@code META-INF/services}. */
public interface StoreHost {
    /** Empty to leave that store a process. It is asked often, and must answer for the same store each time. */
    Optional<Part> host(Workspace workspace, Program store);
}
