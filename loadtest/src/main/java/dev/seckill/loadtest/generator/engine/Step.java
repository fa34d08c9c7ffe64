package dev.seckill.loadtest.generator.engine;

import java.util.Locale;

/** The requests of a journey, in their order. */
public enum Step {
    TIME,
    SALE,
    CLAIM,
    READ,
    PAY;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
