package dev.seckill.system.deployment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the release's Compose file says of one service, with the secrets filled in. */
record Container(String name, JsonNode definition) {
    /** The forms that the file uses: plain, required with {@code :?}, and with a default after {@code :-}. */
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)(?::\\?[^}]*|:-([^}]*))?}");

    static List<Container> all() {
        Map<String, String> secrets = Release.secrets().variables();
        String json =
                JsonMapper.shared().writeValueAsString(new Yaml().load(Release.read("deploy/docker-compose.yml")));
        return JsonMapper.shared()
                .readTree(VARIABLE.matcher(json).replaceAll(variable -> valueOf(variable, secrets)))
                .required("services")
                .propertyStream()
                .map(service -> new Container(service.getKey(), service.getValue()))
                .toList();
    }

    static Container named(String name) {
        return all().stream()
                .filter(container -> container.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    Map<String, String> environment() {
        return definition
                .path("environment")
                .propertyStream()
                .collect(
                        toMap(Map.Entry::getKey, variable -> variable.getValue().asString()));
    }

    List<String> words(String pointer) {
        return definition
                .requiredAt(pointer)
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    private static String valueOf(MatchResult variable, Map<String, String> secrets) {
        return requireNonNull(secrets.getOrDefault(variable.group(1), variable.group(2)), variable.group(1));
    }

    @Override
    public String toString() {
        return name;
    }
}
