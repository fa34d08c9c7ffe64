package dev.seckill.loadtest.client;

import java.util.Locale;

/** Real sales, or the twin world that pressure tests act on. */
public enum Lane {
    REAL,
    SHADOW;

    /** As it is spelled in keys, topics and schemas. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
