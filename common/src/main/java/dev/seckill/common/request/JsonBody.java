package dev.seckill.common.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.json.Json;
import dev.seckill.common.problem.Problem;
import java.time.Instant;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A client's JSON object, read field by field. Nothing is coerced, and each error names its field. */
public final class JsonBody {
    public static final int BYTES_MAX = 16 * 1024;

    private static final JsonMapper STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** Matches the advice on parser settings in Jackson's error messages, which is of no use to a client. */
    private static final Pattern PARSER_SETTINGS = Pattern.compile(
            ": enable `\\w+Feature\\.\\w+` to allow| \\((?:not recognized as one since|consider enabling) .*\\)$");

    private final JsonNode object;
    private final Set<String> asked = new HashSet<>();

    /** What an error puts before the name of a field, which is empty unless this object is inside another. */
    private final String prefix;

    private JsonBody(JsonNode object) {
        this(object, "");
    }

    private JsonBody(JsonNode object, String prefix) {
        this.prefix = prefix;
        this.object = object;
    }

    /** Parses a body. An empty body counts as an object with no fields. */
    public static JsonBody parse(byte[] bytes) {
        JsonNode root;
        try {
            root = STRICT.readTree(bytes);
        } catch (JacksonException e) {
            String cause = PARSER_SETTINGS.matcher(e.getOriginalMessage()).replaceAll("");
            throw Problem.invalid("body", "is not valid JSON in UTF-8" + place(e) + ": " + cause)
                    .toException();
        }
        if (!root.isObject() && !root.isMissingNode()) {
            throw Problem.invalid("body", "must be a JSON object").toException();
        }
        return new JsonBody(root);
    }

    public Set<String> names() {
        return Set.copyOf(object.propertyNames());
    }

    /** Applies this body to the base as a merge patch: its fields replace those of the base, and a null removes one. */
    public JsonBody over(Map<String, ?> base) {
        ObjectNode merged = (ObjectNode) STRICT.readTree(Json.bytes(base));
        object.forEachEntry(merged::set);
        return new JsonBody(merged);
    }

    public Field<String> text(String name, int charactersMax) {
        return field(name, node -> {
            if (!node.isString()) {
                throw Problem.invalid(prefix + name, "must be a string").toException();
            }
            String text = node.stringValue();
            if (text.codePointCount(0, text.length()) > charactersMax) {
                throw Problem.invalid(prefix + name, "must have at most " + charactersMax + " characters")
                        .toException();
            }
            if (!UTF_8.newEncoder().canEncode(text)) {
                throw Problem.invalid(prefix + name, "holds half of a surrogate pair, which is not Unicode text")
                        .toException();
            }
            return text;
        });
    }

    public Field<Long> whole(String name, long min, long max) {
        return field(name, node -> {
            if (!node.isIntegralNumber()
                    || !node.canConvertToLong()
                    || node.longValue() < min
                    || node.longValue() > max) {
                throw Problem.invalid(prefix + name, "must be a whole number from " + min + " to " + max)
                        .toException();
            }
            return node.longValue();
        });
    }

    public Field<Integer> count(String name, int min, int max) {
        return whole(name, min, max).map(Math::toIntExact);
    }

    public Field<Boolean> flag(String name) {
        return field(name, node -> {
            if (!node.isBoolean()) {
                throw Problem.invalid(prefix + name, "must be true or false").toException();
            }
            return node.booleanValue();
        });
    }

    public Field<JsonBody> object(String name) {
        return field(name, node -> {
            if (!node.isObject()) {
                throw Problem.invalid(prefix + name, "must be an object").toException();
            }
            return new JsonBody(node, prefix + name + ".");
        });
    }

    /** Reads an array. The function reads one item, given an object that has it and its name there. */
    public <T> Field<List<T>> list(String name, int itemsMax, BiFunction<JsonBody, String, T> readItem) {
        return field(name, node -> {
            if (!node.isArray() || node.size() > itemsMax) {
                throw Problem.invalid(prefix + name, "must be an array of at most " + itemsMax + " items")
                        .toException();
            }
            ObjectNode items = STRICT.createObjectNode();
            node.forEach(item -> items.set("[" + items.size() + "]", item));
            var body = new JsonBody(items, prefix + name);
            return items.propertyNames().stream()
                    .map(index -> readItem.apply(body, index))
                    .toList();
        });
    }

    public Field<Instant> time(String name) {
        return text(name, 64).map(text -> TimeParser.parse(prefix + name, text));
    }

    public Field<String> currency(String name) {
        return text(name, 64).map(code -> {
            try {
                return Currency.getInstance(code).getCurrencyCode();
            } catch (IllegalArgumentException e) {
                throw Problem.invalid(prefix + name, "must be an ISO 4217 code in capitals, such as CNY")
                        .toException();
            }
        });
    }

    public <E extends Enum<E>> Field<E> choice(String name, Class<E> type) {
        List<E> choices = List.of(type.getEnumConstants());
        return text(name, 64)
                .map(text -> choices.stream()
                        .filter(choice -> choice.name().equals(text))
                        .findFirst()
                        .orElseThrow(() -> Problem.invalid(prefix + name, "must be one of " + choices)
                                .toException()));
    }

    /**
     * Call this after reading all known fields. A misspelt field would otherwise silently leave its default in force.
     */
    public void refuseOtherFields() {
        for (String name : object.propertyNames()) {
            if (!asked.contains(name)) {
                throw Problem.invalid(prefix + name, "is not a field of this request")
                        .toException();
            }
        }
    }

    private <T> Field<T> field(String name, Function<JsonNode, T> read) {
        asked.add(name);
        JsonNode node = object.get(name);
        return new Field<>(prefix + name, node == null || node.isNull() ? null : read.apply(node));
    }

    private static String place(JacksonException e) {
        TokenStreamLocation at = e.getLocation();
        return at == null || at.getLineNr() < 1 ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    }

    /** A validated field. Its value is null if the field was absent or null. */
    public record Field<T>(String name, @Nullable T value) {
        public T required() {
            if (value == null || "".equals(value)) {
                throw Problem.invalid(name, "is required").toException();
            }
            return value;
        }

        public T or(T fallback) {
            return value == null ? fallback : value;
        }

        public <R> Field<R> map(Function<T, R> convert) {
            return new Field<>(name, value == null ? null : convert.apply(value));
        }
    }
}
