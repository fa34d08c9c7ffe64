package dev.seckill.system.api;

import dev.seckill.system.support.OpenApiContract;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What a program that was written against one document could trip over in another. */
final class BreakingChanges {
    private static final List<String> UPPER_BOUNDS = List.of("maximum", "maxLength");
    private static final List<String> LOWER_BOUNDS = List.of("minimum", "minLength");

    private final OpenApiContract released;
    private final OpenApiContract current;
    private final List<String> found = new ArrayList<>();

    private BreakingChanges(OpenApiContract released, OpenApiContract current) {
        this.released = released;
        this.current = current;
    }

    static List<String> between(OpenApiContract released, OpenApiContract current) {
        var changes = new BreakingChanges(released, current);
        for (OpenApiContract.Operation before : released.operations()) {
            current.operations().stream()
                    .filter(after -> after.toString().equals(before.toString()))
                    .findFirst()
                    .ifPresentOrElse(
                            after -> changes.compare(before, after), () -> changes.found.add(before + " is gone"));
        }
        String event = "/components/schemas/Event";
        changes.compareSchemas(
                "Event", released.document().at(event), current.document().at(event), false);
        return changes.found;
    }

    private void compare(OpenApiContract.Operation before, OpenApiContract.Operation after) {
        require(
                setOf(after.description().path("security"))
                                .containsAll(setOf(before.description().path("security")))
                        && (after.description().path("security").isEmpty()
                                || !before.description().path("security").isEmpty()),
                before + " lets fewer callers in");
        compareSchemas(before + " parameters", parametersOf(released, before), parametersOf(current, after), true);
        compareSchemas(before + " body", released.bodyOf(before), current.bodyOf(after), true);
        before.description().path("responses").forEachEntry((status, reference) -> {
            JsonNode response =
                    current.resolve(after.description().path("responses").path(status));
            require(
                    !response.isMissingNode()
                            && response.path("headers")
                                    .propertyNames()
                                    .containsAll(released.resolve(reference)
                                            .path("headers")
                                            .propertyNames()),
                    before + " " + status + " or one of its headers is gone");
            released.resolve(reference)
                    .path("content")
                    .forEachEntry((type, content) -> compareSchemas(
                            before + " " + status,
                            content.path("schema"),
                            response.path("content").path(type).path("schema"),
                            false));
        });
    }

    /** What clients send may only get looser, and what they get may only get stricter. */
    private void compareSchemas(String place, JsonNode earlier, JsonNode later, boolean sent) {
        JsonNode before = released.resolve(earlier);
        JsonNode after = current.resolve(later);
        if (before.isMissingNode() || after.isMissingNode()) {
            require(before.isMissingNode(), place + " is gone");
            return;
        }
        JsonNode wider = sent ? after : before;
        JsonNode narrower = sent ? before : after;
        require(setOf(wider.path("type")).containsAll(setOf(narrower.path("type"))), place + " has another type");
        require(
                setOf(narrower.path("required")).containsAll(setOf(wider.path("required"))),
                place + " has other required fields");
        require(
                !after.has("enum")
                        || (before.has("enum")
                                ? setOf(after.path("enum")).containsAll(setOf(before.path("enum")))
                                : !sent),
                place + " has lost a value");
        require(
                // The server never applies a default to a patch, so one that was declared there was a mistake.
                Stream.of("default", "const")
                        .filter(key -> !(key.equals("default") && place.matches("PATCH \\S+ body.*")))
                        .allMatch(key -> !before.has(key) || before.path(key).equals(after.path(key))),
                place + " has another default or constant");
        require(
                !sent
                        || (UPPER_BOUNDS.stream()
                                        .allMatch(bound -> after.path(bound).asLong(Long.MAX_VALUE)
                                                >= before.path(bound).asLong(Long.MAX_VALUE))
                                && LOWER_BOUNDS.stream()
                                        .allMatch(bound -> after.path(bound).asLong(Long.MIN_VALUE)
                                                <= before.path(bound).asLong(Long.MIN_VALUE))),
                place + " has a tighter limit");
        before.path("properties")
                .forEachEntry((name, field) -> compareSchemas(
                        place + "." + name, field, after.path("properties").path(name), sent));
        List.of("items", "additionalProperties")
                .forEach(key -> compareSchemas(place + "[]", before.path(key), after.path(key), sent));
        for (int i = 0; i < before.path("oneOf").size(); i++) {
            compareSchemas(
                    place, before.path("oneOf").path(i), after.path("oneOf").path(i), sent);
        }
    }

    /** As if they were the fields of a body. */
    private static JsonNode parametersOf(OpenApiContract contract, OpenApiContract.Operation operation) {
        ObjectNode schema = JsonMapper.shared().createObjectNode();
        operation
                .description()
                .path("parameters")
                .valueStream()
                .map(contract::resolve)
                .forEach(parameter -> {
                    schema.withObjectProperty("properties")
                            .set(parameter.path("name").asString(), parameter.path("schema"));
                    if (parameter.path("required").asBoolean(false)) {
                        schema.withArrayProperty("required").add(parameter.path("name"));
                    }
                });
        return schema;
    }

    private static Set<JsonNode> setOf(JsonNode oneOrMany) {
        return oneOrMany.isValueNode() ? Set.of(oneOrMany) : Set.copyOf(oneOrMany.values());
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            found.add(otherwise);
        }
    }
}
