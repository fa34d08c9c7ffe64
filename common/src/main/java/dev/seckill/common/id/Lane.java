package dev.seckill.common.id;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Separates real sales from the shadow copies that pressure tests act on. The lane is part of every Redis key, Kafka
 * topic and MySQL schema.
 */
public enum Lane {
    REAL,
    SHADOW;

    private final String label = name().toLowerCase(Locale.ROOT);

    public String label() {
        return label;
    }

    /** Makes one value for each lane. */
    public static <T> Map<Lane, T> each(Function<Lane, T> make) {
        return Maps.immutableEnumMap(Maps.toMap(List.of(values()), make::apply));
    }
}
