package dev.seckill.common.id;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Real sales, or the twin world that pressure tests act on. Part of every key, topic and schema. */
public enum Lane {
    REAL,
    SHADOW;

    private final String label = name().toLowerCase(Locale.ROOT);

    public String label() {
        return label;
    }

    /** One of something for each lane. */
    public static <T> Map<Lane, T> each(Function<Lane, T> make) {
        return Maps.immutableEnumMap(Maps.toMap(List.of(values()), make::apply));
    }
}
