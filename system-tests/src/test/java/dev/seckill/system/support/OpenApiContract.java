package dev.seckill.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.seckill.launcher.tools.Home;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Checks replies against the OpenAPI document. A field that the document does not name fails the check too. */
public final class OpenApiContract {
    private static final Set<String> METHODS = Set.of("get", "post", "patch", "put", "delete");

    private final JsonNode document;
    private final SchemaRegistry registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private final Map<JsonNode, Schema> schemas = new HashMap<>();

    public record Operation(String id, String method, String path, JsonNode description) {
        @Override
        public String toString() {
            return method + " " + path;
        }
    }

    public OpenApiContract(JsonNode document) {
        this.document = document;
    }

    public static OpenApiContract servedBy(SeckillClient client) {
        return new OpenApiContract(
                client.send(Request.get("/openapi.json")).expect(200).json());
    }

    public static OpenApiContract inFile(String fromHome) throws IOException {
        var options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        Object yaml = new Yaml(options).load(Files.readString(Home.resolve(fromHome)));
        return new OpenApiContract(JsonMapper.shared().valueToTree(yaml));
    }

    public JsonNode document() {
        return document;
    }

    public List<Operation> operations() {
        return document.path("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .filter(entry -> METHODS.contains(entry.getKey()))
                        .map(entry -> new Operation(
                                entry.getValue().required("operationId").asString(),
                                entry.getKey().toUpperCase(Locale.ROOT),
                                path.getKey(),
                                entry.getValue())))
                .toList();
    }

    /** Follows the node's {@code $ref}, or returns the node itself if it has none. */
    public JsonNode resolve(JsonNode node) {
        return node.has("$ref")
                ? document.requiredAt(node.path("$ref").asString().substring(1))
                : node;
    }

    /** Returns the schema of the request body, or a missing node if the operation takes no JSON. */
    public JsonNode bodyOf(Operation operation) {
        return resolve(operation.description().at("/requestBody/content/application~1json/schema"));
    }

    public void assertIsAsDocumented(Operation operation, Reply reply) {
        JsonNode response = resolve(operation
                .description()
                .path("responses")
                .path(reply.status() >= 400 ? "default" : "" + reply.status()));
        assertThat(response.isMissingNode())
                .as("that %s does not document %s", operation, reply)
                .isFalse();
        response.path("headers")
                .propertyNames()
                .forEach(name -> assertThat(reply.header(name))
                        .as("%s of %s", name, operation)
                        .isPresent());
        if (!reply.body().isEmpty() || response.has("content")) {
            String type = reply.header("Content-Type").orElse("").replaceAll(";.*", "");
            assertThat(response.path("content").propertyNames())
                    .as("the types of %s, which gave %s", operation, reply)
                    .contains(type);
            if (type.endsWith("json")) {
                assertFits(response.path("content").path(type).path("schema"), reply.json());
            }
        }
    }

    public void assertEventIsAsDocumented(JsonNode event) {
        assertFits(document.requiredAt("/components/schemas/Event"), event);
    }

    public void assertFits(JsonNode schema, JsonNode value) {
        assertThat(schemas.computeIfAbsent(schema, this::compile)
                        .validate(value, run -> run.executionConfig(config -> config.formatAssertionsEnabled(true))))
                .as("what is wrong with %s", value)
                .isEmpty();
    }

    private Schema compile(JsonNode schema) {
        var whole = (ObjectNode) schema.deepCopy();
        whole.set("components", document.path("components").deepCopy());
        forbidOtherFields(whole);
        return registry.getSchema(whole);
    }

    private static void forbidOtherFields(JsonNode node) {
        node.forEach(OpenApiContract::forbidOtherFields);
        if (node instanceof ObjectNode object && object.has("properties")) {
            object.put("additionalProperties", false);
        }
    }
}
