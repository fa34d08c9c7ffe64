package dev.seckill.launcher.process;

import java.util.Optional;

/** One named member of a stack, whatever runs it. */
public interface Part {
    Workspace workspace();

    Program program();

    default String name() {
        return workspace().name();
    }

    default int port() {
        return program().ports().getFirst();
    }

    /** None if it is stopped, or is no process of ours. */
    Optional<Long> pid();

    ProcessState state();

    /** Leaves it running, and calls back if that took a new start. */
    void ensureRunning(Runnable onLaunch);

    /** SIGTERM, then SIGKILL if it has not ended in 30 seconds. */
    void stop();

    /** SIGKILL. Returns when it is gone. */
    void kill();

    void freeze();

    void thaw();
}
