package dev.seckill.launcher.process;

import java.util.Optional;

/** One named service or store of a stack, which runs as a local process or in a container. */
public interface ManagedProcess {
    Workspace workspace();

    Program program();

    default String name() {
        return workspace().name();
    }

    default int port() {
        return program().ports().getFirst();
    }

    /** Returns nothing if it is stopped or runs in a container. */
    Optional<Long> pid();

    ProcessState state();

    /** Starts or resumes it if necessary. The callback runs only if it had to be started. */
    void ensureRunning(Runnable onLaunch);

    /** Sends SIGTERM, and then SIGKILL if the process has not ended in 30 seconds. */
    void stop();

    /** Sends SIGKILL, and returns when the process has ended. */
    void kill();

    void freeze();

    void thaw();
}
