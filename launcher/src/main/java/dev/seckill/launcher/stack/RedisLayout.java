package dev.seckill.launcher.stack;

import java.util.Locale;

public enum RedisLayout {
    SINGLE,
    /** Three primaries, each with a replica. */
    CLUSTER,
    /** One primary, two replicas and three Sentinels. */
    SENTINEL;

    /** Returns the spelling that the command line and the stack's folder use. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
