package dev.seckill.launcher.stack;

import dev.seckill.launcher.process.ManagedProcess;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import java.util.Optional;

/** Runs stores in some other way than as processes. A module offers one by naming it in {@code META-INF/services}. */
public interface StoreHost {
    /**
     * Returns nothing if the store should run as a process. Repeated calls for one store must return the same result.
     */
    Optional<ManagedProcess> host(Workspace workspace, Program store);
}
