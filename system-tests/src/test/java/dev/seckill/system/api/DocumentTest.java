package dev.seckill.system.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaAnnotation;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.seckill.launcher.tools.Home;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.OpenApiContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class DocumentTest {
    private static final String CURRENT = "gateway-service/src/main/resources/api/openapi.yaml";
    private static final String RELEASED = "docs/openapi-released.yaml";
    private static final Pattern MAPPING = Pattern.compile("(Get|Post|Put|Patch|Delete)Mapping");

    @Test
    void nothingThatWasReleasedBreaks() throws IOException {
        assertThat(BreakingChanges.between(OpenApiContract.inFile(RELEASED), OpenApiContract.inFile(CURRENT)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /paths                                        | /time    | {}                  | GET /time is gone
            /paths/~1time/get                             | security | [{"buyer": []}]     | fewer callers
            /components/schemas/Order/properties/amount   | type     | "string"            | amount has another type
            /components/schemas/Order                     | required | ["orderId"]         | other required fields
            /components/schemas/Claim                     | required | ["reference"]       | other required fields
            /components/schemas/Claim/properties/quantity | maximum  | 10                  | tighter limit
            /components/schemas/Problem/properties/code   | enum     | ["SOLD_OUT"]        | lost a value
            /components/schemas/SaleClosed                | properties | {}                | Event.sold is gone
            /components/parameters/limit                  | required | true                | other required fields
            """)
    void aBreakingChangeIsCaught(String place, String key, String value, String report) throws IOException {
        OpenApiContract changed = OpenApiContract.inFile(RELEASED);

        ((ObjectNode) changed.document().requiredAt(place))
                .set(key, JsonMapper.shared().readTree(value));

        assertThat(BreakingChanges.between(OpenApiContract.inFile(RELEASED), changed))
                .anyMatch(change -> change.contains(report));
    }

    @Test
    void aValueWithAFieldTooManyOrTooFewIsCaught() throws IOException {
        OpenApiContract contract = OpenApiContract.inFile(CURRENT);
        JsonNode time = contract.document().requiredAt("/components/schemas/Time");
        contract.assertFits(time, JsonMapper.shared().readTree("{\"now\": \"2030-06-18T12:00:00Z\"}"));

        for (String wrong : List.of("{}", "{\"now\": \"noon\"}", "{\"now\": \"2030-06-18T12:00:00Z\", \"zone\": 8}")) {
            assertThatThrownBy(
                            () -> contract.assertFits(time, JsonMapper.shared().readTree(wrong)))
                    .isInstanceOf(AssertionError.class);
        }
    }

    @Test
    void everyRouteOfTheServicesIsInTheDocument() throws IOException {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        Path home = Home.resolve("");
        List<String> documented = OpenApiContract.inFile(CURRENT).operations().stream()
                .map(operation -> shapeOf(operation.method(), Request.API + operation.path()))
                .toList();

        List<String> served = new ClassFileImporter()
                        .importPaths(
                                home.resolve("seckill-service/target/classes"),
                                home.resolve("order-service/target/classes"))
                        .stream()
                        .flatMap(type -> type.getMethods().stream())
                        .flatMap(DocumentTest::routesOf)
                        .filter(route -> route.contains(Request.API))
                        .toList();

        assertThat(served).contains("POST /api/v1/admin/sales/{}/pause").isSubsetOf(documented);
    }

    private static Stream<String> routesOf(JavaMethod method) {
        String prefix = method.getOwner().getAnnotations().stream()
                .filter(annotation -> annotation.getRawType().getSimpleName().equals("RequestMapping"))
                .map(DocumentTest::pathIn)
                .collect(joining());
        return method.getAnnotations().stream()
                .flatMap(annotation -> MAPPING.matcher(annotation.getRawType().getSimpleName())
                        .results()
                        .map(verb -> shapeOf(verb.group(1), prefix + pathIn(annotation))));
    }

    private static String pathIn(JavaAnnotation<?> mapping) {
        return mapping.get("value")
                .map(paths -> String.join("", (String[]) paths))
                .orElse("");
    }

    private static String shapeOf(String method, String path) {
        return method.toUpperCase(Locale.ROOT) + " " + path.replaceAll("\\{\\w+}", "{}");
    }

    @Test
    void noPatchDeclaresADefaultSinceAGeneratedClientWouldSendIt() throws IOException {
        OpenApiContract contract = OpenApiContract.inFile(CURRENT);

        assertThat(contract.operations().stream()
                        .filter(operation -> operation.method().equals("PATCH")))
                .isNotEmpty()
                .allSatisfy(patch ->
                        assertThat(contract.bodyOf(patch).findValues("default")).isEmpty());
    }
}
