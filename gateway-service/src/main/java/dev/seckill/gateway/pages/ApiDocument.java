package dev.seckill.gateway.pages;

import static dev.seckill.gateway.pages.Resources.read;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.json.Json;
import dev.seckill.gateway.reply.Reply;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;

/** The OpenAPI document, and a page to browse it that loads nothing from elsewhere. */
@Component
public class ApiDocument {

    private static final String POLICY =
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'";

    private final Map<String, Reply> files;

    ApiDocument() throws IOException {

        this.files = Map.of(
                "/api/v1/openapi.json", file("application/json", Json.bytes(document())),
                "/docs", file("text/html; charset=utf-8", read("api/index.html")),
                "/docs/start.js", file("text/javascript", read("api/start.js")),
                "/docs/swagger-ui.css", file("text/css", swaggerUi("swagger-ui.css")),
                "/docs/swagger-ui-bundle.js",
                        file("text/javascript; charset=utf-8", swaggerUi("swagger-ui-bundle.js")));
    }

    public @Nullable Reply at(String path) {
        return files.get(path);
    }

    /** It is written with YAML's aliases, which not every tool reads. */
    private static Map<String, ?> document() throws IOException {
        var options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        Map<String, ?> document = new Yaml(options).load(new String(read("api/openapi.yaml"), UTF_8));
        document.remove("x-shared");
        return document;
    }

    private static Reply file(String type, byte[] content) {
        return new Reply(
                200,
                Map.of(
                        "Content-Type",
                        type,
                        "Cache-Control",
                        "public, max-age=300",
                        "Content-Security-Policy",
                        POLICY,
                        "X-Content-Type-Options",
                        "nosniff"),
                content);
    }

    private static byte[] swaggerUi(String file) throws IOException {
        return Resources.ofWebJar("org.webjars", "swagger-ui", file);
    }
}
