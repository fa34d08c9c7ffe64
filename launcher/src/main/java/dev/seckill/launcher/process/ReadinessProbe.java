package dev.seckill.launcher.process;

import java.io.IOException;

/** A single check of whether a process, or a group of processes, is ready. */
public interface ReadinessProbe {

    /** Returns if it is ready, and otherwise throws with the reason why not. */
    void check() throws IOException;
}
