package dev.seckill.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.OpenApiContract;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Shell;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the release's jars with what its chart renders from the example values. The stores are the Compose file's. */
@EnabledIfEnvironmentVariable(named = "SECKILL_HELM", matches = ".+")
class HelmTest extends OnTheComposeFile {

    @Test
    void theServicesSellWithTheRenderedSettingsAndPassTheirProbes() {
        List<JsonNode> objects = rendered();
        deployment.kill(Deployment.SERVICES);
        try {
            deployment.start(
                    Deployment.SERVICES, service -> environmentOf(containerOf(objects, service), objects), false);
            believeAddresses();
            awaitHealth();

            Sale sale = Sale.open(inside, NewSale.withStock(1));
            sale.paidOrder(sale.newBuyer());
            sale.awaitBooks(0, 0, 1);
            for (String service : Deployment.SERVICES) {
                JsonNode container = containerOf(objects, service);
                assertThat(container.at("/args/0").asString())
                        .isEqualTo(Container.named(service).words("/command").getFirst());
                for (JsonNode probe : container.findValues("httpGet")) {
                    get(
                            service,
                            container,
                            probe.path("port").asString(),
                            probe.path("path").asString());
                }
                JsonNode scrape = named(objects, "ServiceMonitor", "shop").at("/spec/endpoints/0");
                assertThat(get(
                                service,
                                container,
                                scrape.path("port").asString(),
                                scrape.path("path").asString()))
                        .contains("jvm_memory");
            }
        } finally {
            deployment.kill(Deployment.SERVICES);
        }
    }

    @Test
    void thePublicIngressTakesEveryRouteButTheOperators() {
        List<JsonNode> paths = named(rendered(), "Ingress", "shop-public")
                .at("/spec/rules/0/http/paths")
                .valueStream()
                .toList();
        Predicate<String> isPublic = route -> paths.stream()
                .anyMatch(path -> route.equals(path.path("path").asString())
                        || (path.path("pathType").asString().equals("Prefix")
                                && route.startsWith(path.path("path").asString().replaceAll("/$", "") + "/")));

        assertThat(OpenApiContract.servedBy(inside).operations())
                .isNotEmpty()
                .allSatisfy(operation -> assertThat(isPublic.test(Request.API + operation.path()))
                        .as(operation.path())
                        .isEqualTo(!operation.path().startsWith("/admin/")));
        assertThat(List.of("/", "/storefront.json", "/login/renew", "/assets/1/store/main.js"))
                .allMatch(isPublic);
        assertThat(List.of("/console", "/console/login/start", "/readyz")).noneMatch(isPublic);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ingress.operators.className=public | must name another class
            networkPolicy.ingressFrom=null     | networkPolicy.ingressFrom must name
            secret=                            | secret
            settings.SECKILL_BACKLOGLIMIT=1    | SECKILL_BACKLOGLIMIT
            """)
    void aValueThatWouldBeUnsafeOrIgnoredIsRefused(String value, String cause) {
        Shell.Result result = helm("--set", value).run("");

        assertThat(result.status()).isNotZero();
        assertThat(result.err()).contains(cause);
    }

    private String get(String service, JsonNode container, String portName, String path) {
        int port = container
                .path("ports")
                .valueStream()
                .filter(each -> each.path("name").asString().equals(portName))
                .findFirst()
                .orElseThrow()
                .path("containerPort")
                .asInt();
        return inside.at(deployment.url(service + ":" + port))
                .send(Request.raw("GET", path))
                .expect(200)
                .body();
    }

    /** As the kubelet does, it leaves out an optional key that the Secret lacks. A Service's name becomes that of its process. */
    private static Map<String, String> environmentOf(JsonNode container, List<JsonNode> objects) {
        Map<String, String> secret = new HashMap<>(Release.secrets().variables());
        Stream.of(
                        "SPRING_DATASOURCE_PASSWORD",
                        "SPRING_DATA_REDIS_PASSWORD",
                        "SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG")
                .forEach(key ->
                        secret.put(key, Container.named("order").environment().get(key)));
        Map<String, String> environment = new HashMap<>();
        for (JsonNode variable : container.path("env")) {
            JsonNode reference = variable.at("/valueFrom/secretKeyRef");
            String value = reference.isMissingNode()
                    ? variable.path("value").asString()
                    : secret.get(reference.path("key").asString());
            assertThat(value != null || reference.path("optional").asBoolean())
                    .as("%s", variable)
                    .isTrue();
            if (value != null && value.startsWith("dns+http://")) {
                assertThat(named(objects, "Service", URI.create(value).getHost())
                                .at("/spec/clusterIP")
                                .asString())
                        .isEqualTo("None");
            }
            if (value != null) {
                environment.put(variable.path("name").asString(), value.replace("://shop-", "://"));
            }
        }
        return environment;
    }

    private static JsonNode containerOf(List<JsonNode> objects, String service) {
        return named(objects, "Deployment", "shop-" + service).at("/spec/template/spec/containers/0");
    }

    private static JsonNode named(List<JsonNode> objects, String kind, String name) {
        return objects.stream()
                .filter(object -> object.path("kind").asString().equals(kind)
                        && object.at("/metadata/name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<JsonNode> rendered() {
        List<JsonNode> objects = new ArrayList<>();
        new Yaml()
                .loadAll(helm().output())
                .forEach(object -> objects.add(JsonMapper.shared().valueToTree(object)));
        return objects;
    }

    private static Shell helm(String... more) {
        return Shell.in(
                Release.home(),
                Stream.concat(
                                Stream.of(
                                        System.getenv("SECKILL_HELM"),
                                        "template",
                                        "shop",
                                        "deploy/helm/seckill",
                                        "--values",
                                        "deploy/helm/example.yaml"),
                                Stream.of(more))
                        .toArray(String[]::new));
    }
}
