package dev.seckill.gateway.web;

import static dev.seckill.gateway.web.ClasspathFiles.read;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.json.Json;
import dev.seckill.gateway.http.Reply;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.yaml.snakeyaml.Yaml;

/** Provides the OpenAPI document, and a page for browsing it that loads no external resources. */
@Component
class ApiDocument {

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

    @Nullable
    Reply at(String path) {
        return files.get(path);
    }

    private static Map<String, ?> document() throws IOException {
        return new Yaml().load(new String(read("api/openapi.yaml"), UTF_8));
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
        return ClasspathFiles.ofWebJar("org.webjars", "swagger-ui", file);
    }
}
