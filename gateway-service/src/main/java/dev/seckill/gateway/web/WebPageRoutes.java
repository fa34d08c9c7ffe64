package dev.seckill.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.hash.Hashing;
import dev.seckill.common.json.Json;
import dev.seckill.gateway.auth.LoginProperties;
import dev.seckill.gateway.challenge.CaptchaProperties;
import dev.seckill.gateway.http.Gzip;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.Uris;
import dev.seckill.gateway.signin.OidcProperties;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * Serves the storefront and the console from memory. Every asset's URL changes when any asset does, so assets can be
 * cached indefinitely.
 */
@Component
class WebPageRoutes implements NettyRouteProvider {
    private static final String NPM = "org.webjars.npm";
    private static final String CACHE_FOR_A_YEAR = "public, max-age=31536000, immutable";
    private static final String CACHE_BRIEFLY = "public, max-age=5";
    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html; charset=utf-8",
            "js",
            "text/javascript; charset=utf-8",
            "css",
            "text/css; charset=utf-8",
            "svg",
            "image/svg+xml",
            "json",
            "application/json");

    private static final List<Page> PAGES = List.of(
            new Page("store", "Seckill", List.of("/"), List.of("store/store.css", "store/campaign.css")),
            new Page(
                    "console",
                    "Seckill console",
                    List.of("/console", "/console/"),
                    List.of("lib/uplot.css", "console/console.css")),
            new Page("demo", "Seckill demo", List.of("/demo/sign-in", "/demo/pay"), List.of("store/store.css")));

    private final Map<String, Served> files = new HashMap<>();

    private record Served(Reply plain, Reply compressed) {}

    private record Page(String folder, String title, List<String> paths, List<String> styles) {
        String html(String template, String assets, String imports) {
            String links = styles.stream()
                    .map(style -> "<link rel=\"stylesheet\" href=\"{{assets}}/" + style + "\" />")
                    .collect(joining());
            return template.replace("{{styles}}", links)
                    .replace("{{title}}", title)
                    .replace("{{folder}}", folder)
                    .replace("{{assets}}", assets)
                    .replace("{{imports}}", imports);
        }
    }

    WebPageRoutes(
            StorefrontProperties storefront, LoginProperties logins, OidcProperties oidc, CaptchaProperties captcha)
            throws IOException {
        Map<String, byte[]> sources = sources(storefront.demo());
        var version = Hashing.farmHashFingerprint64().newHasher();
        sources.values().forEach(version::putBytes);
        String assets = "/assets/" + version.hash();
        String imports = Json.write(Map.of(
                "imports",
                new TreeMap<>(Map.of(
                        "preact",
                        assets + "/lib/preact.js",
                        "preact/hooks",
                        assets + "/lib/hooks.js",
                        "uplot",
                        assets + "/lib/uplot.js"))));
        String importsHash = "'sha256-"
                + Base64.getEncoder()
                        .encodeToString(
                                Hashing.sha256().hashString(imports, UTF_8).asBytes()) + "'";
        String template = new String(requireNonNull(sources.remove("page.html")), UTF_8);
        for (Page page : PAGES) {
            if (sources.containsKey(page.folder() + "/main.js")) {
                String policy = policy(importsHash, page.folder().equals("store") ? captcha.sources() : "");
                Served html = served(
                        ".html",
                        page.html(template, assets, imports).getBytes(UTF_8),
                        CACHE_BRIEFLY,
                        Map.of("Content-Security-Policy", policy, "Referrer-Policy", "no-referrer"));
                page.paths().forEach(path -> files.put(path, html));
            }
        }
        for (Map.Entry<String, byte[]> source : sources.entrySet()) {
            files.put(assets + "/" + source.getKey(), served(source.getKey(), source.getValue(), CACHE_FOR_A_YEAR));
        }
        files.put(
                "/console/settings.json",
                served(
                        ".json",
                        Json.bytes(ImmutableMap.of(
                                "scopesClaims",
                                logins.operators().scopesClaims(),
                                "oidc",
                                oidc.operators().isOn())),
                        CACHE_BRIEFLY));
        files.put(
                "/storefront.json",
                served(
                        ".json",
                        Json.bytes(Map.of(
                                "loginUrl",
                                storefront.loginUrl(),
                                "paymentUrl",
                                storefront.paymentUrl(),
                                "name",
                                storefront.name(),
                                "logoUrl",
                                storefront.logoUrl(),
                                "color",
                                storefront.color(),
                                "oidc",
                                oidc.buyers().isOn(),
                                "scopesClaims",
                                logins.buyers().scopesClaims())),
                        CACHE_BRIEFLY));
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(
                request -> Set.of("GET", "HEAD").contains(request.method().name())
                        && files.containsKey(Uris.pathOf(request.uri())),
                (request, response) -> {
                    Served file = requireNonNull(files.get(Uris.pathOf(request.uri())));
                    return (Gzip.isAccepted(request.requestHeaders()) ? file.compressed() : file.plain())
                            .sendTo(response);
                });
    }

    private static Map<String, byte[]> sources(boolean withDemo) throws IOException {
        Map<String, byte[]> sources = ClasspathFiles.below("web");
        sources.keySet().removeIf(name -> !withDemo && name.startsWith("demo/"));
        sources.put("lib/preact.js", ClasspathFiles.ofWebJar(NPM, "preact", "dist/preact.module.js"));
        sources.put("lib/hooks.js", ClasspathFiles.ofWebJar(NPM, "preact", "hooks/dist/hooks.module.js"));
        sources.put("lib/pico.css", ClasspathFiles.ofWebJar(NPM, "picocss__pico", "css/pico.red.min.css"));
        sources.put("lib/uplot.js", ClasspathFiles.ofWebJar(NPM, "uplot", "dist/uPlot.esm.js"));
        sources.put("lib/uplot.css", ClasspathFiles.ofWebJar(NPM, "uplot", "dist/uPlot.min.css"));
        return sources;
    }

    /** A page loads nothing from elsewhere but pictures, and the storefront also the widget of the shop's captcha. */
    private static String policy(String importsHash, String captcha) {
        String widget = captcha.isEmpty() ? "" : " " + captcha;
        return "default-src 'none'; script-src 'self' " + importsHash + widget + "; style-src 'self'" + widget
                + "; img-src 'self' data: https:; connect-src 'self'" + widget
                + (widget.isEmpty() ? "" : "; frame-src" + widget)
                + "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    }

    private static Served served(String name, byte[] content, String caching) {
        return served(name, content, caching, Map.of());
    }

    private static Served served(String name, byte[] content, String caching, Map<String, String> more) {
        Map<String, String> headers = new HashMap<>(Map.of(
                "Content-Type",
                requireNonNull(TYPES.get(name.substring(name.lastIndexOf('.') + 1)), name),
                "Cache-Control",
                caching,
                "Vary",
                "Accept-Encoding",
                "X-Content-Type-Options",
                "nosniff"));
        headers.putAll(more);
        var plain = new Reply(200, headers, content);
        headers.put("Content-Encoding", "gzip");
        return new Served(plain, new Reply(200, headers, Gzip.compress(content)));
    }
}
