package dev.seckill.common.json;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** JSON between services. A reader ignores fields it does not know, so that a newer writer may add some. */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Json() {}

    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    public static byte[] bytes(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    public static <T> T read(String json, Class<T> type) {
        return MAPPER.readValue(json, type);
    }

    /** Reads a Kafka message, whose value may be absent or malformed. */
    public static <T> T read(byte @Nullable [] json, Class<T> type) {
        T value = json == null ? null : MAPPER.readValue(json, type);
        if (value == null) {
            throw new IllegalArgumentException("The message is empty");
        }
        return value;
    }
}
