package dev.seckill.selling.audit;

import com.google.common.collect.Sets;
import dev.seckill.common.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How an edit changes one field, as the audit log and the preview of an import show it. */
public record FieldChange(@Nullable Object from, @Nullable Object to) {

    /** Compares the JSON of two values, and returns the changes by the fields' names. */
    public static Map<String, FieldChange> between(Object before, Object after) {
        Map<String, ?> old = fieldsOf(before);
        Map<String, ?> current = fieldsOf(after);
        Map<String, FieldChange> changes = new LinkedHashMap<>();
        for (String field : Sets.union(current.keySet(), old.keySet())) {
            if (!Objects.equals(old.get(field), current.get(field))) {
                changes.put(field, new FieldChange(old.get(field), current.get(field)));
            }
        }
        return changes;
    }

    @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
    public static Map<String, ?> fieldsOf(Object value) {
        return Json.read(Json.write(value), Map.class);
    }
}
