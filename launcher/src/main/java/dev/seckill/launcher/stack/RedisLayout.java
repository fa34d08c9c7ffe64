package dev.seckill.launcher.stack;

import java.util.Locale;

public enum RedisLayout {
    SINGLE,
    /** Three primaries, each with a replica. */
    CLUSTER;

    /** As it is spelled on the command line and in the stack's folder. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
