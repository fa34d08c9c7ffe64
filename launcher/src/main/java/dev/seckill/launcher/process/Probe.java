package dev.seckill.launcher.process;

import java.io.IOException;

/** Asks once whether something is ready. */
public interface Probe {

    /** Returns if it is ready, and otherwise throws with the reason why not. */
    void check() throws IOException;
}
