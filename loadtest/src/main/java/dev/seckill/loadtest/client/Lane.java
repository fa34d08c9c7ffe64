package dev.seckill.loadtest.client;

import java.util.Locale;

/** Separates real sales from the shadow copies that pressure tests act on. */
public enum Lane {
    REAL,
    SHADOW;

    /** Returns the spelling that keys, topics and schemas use. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
