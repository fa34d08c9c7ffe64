package dev.seckill.system.pages;

import static org.awaitility.Awaitility.await;

import dev.seckill.launcher.files.TextFiles;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A real Keycloak on loopback, which the build has unpacked. Its realm has one user for each role, whose password is their name. */
final class Keycloak implements AutoCloseable {

    private static final Path HOME = Path.of(System.getProperty("keycloak.home", ""));
    private static final String KEYS = "/admin/realms/shop/components";

    private final String url;
    private final Process process;
    private final SeckillClient http;

    Keycloak(String gatewayUrl) throws IOException {
        int port;
        try (var free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        this.url = "http://127.0.0.1:" + port;
        this.http = SeckillClient.withoutKeys(URI.create(url), Lane.REAL);
        Files.writeString(
                Files.createDirectories(HOME.resolve("data/import")).resolve("shop-realm.json"),
                TextFiles.resource(Keycloak.class, "/keycloak/shop-realm.json").replace("GATEWAY", gatewayUrl));
        var start = new ProcessBuilder(
                        "sh",
                        HOME.resolve("bin/kc.sh").toString(),
                        "start-dev",
                        "--import-realm",
                        "--db=dev-mem",
                        "--http-host=127.0.0.1",
                        "--http-port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(HOME.resolve("output.log").toFile());
        start.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "JAVA_OPTS_APPEND",
                        "-XX:TieredStopAtLevel=1",
                        "KC_BOOTSTRAP_ADMIN_USERNAME",
                        "root",
                        "KC_BOOTSTRAP_ADMIN_PASSWORD",
                        "root"));
        this.process = start.start();
    }

    void awaitReady() {
        await().atMost(Duration.ofMinutes(5))
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptions()
                .failFast(() -> !process.isAlive())
                .until(() -> !tokenOf("admin").isEmpty());
    }

    /** Buyers and operators share the realm. The storefront is a public client, and the console has a secret. */
    Map<String, String> gatewaySettings() {
        Map<String, String> settings = new HashMap<>(Map.of(
                "seckill.oidc.buyers.client-id",
                "storefront",
                "seckill.oidc.operators.client-id",
                "console",
                "seckill.oidc.operators.client-secret",
                "console-secret",
                "seckill.operators.scopes-claims",
                "realm_access.roles"));
        for (String users : List.of("buyers", "operators")) {
            settings.put("seckill." + users + ".issuer", url + "/realms/shop");
            settings.put("seckill." + users + ".jwks-url", url + "/realms/shop/protocol/openid-connect/certs");
            settings.put("seckill." + users + ".audience", "seckill");
        }
        return settings;
    }

    /** Returns a token as the shop's own back end would get it. It lasts an hour. */
    String tokenOf(String user) {
        return token("shop", "back-end", user);
    }

    /** Signs with a new key from now on, and withdraws the old one. */
    void rotateKey() {
        List<String> old = asRoot(Request.raw("GET", KEYS))
                .json()
                .valueStream()
                .filter(part -> part.path("providerId").asString().equals("rsa-generated"))
                .map(key -> key.path("id").asString())
                .toList();
        asRoot(Request.raw("POST", KEYS)
                        .json(Map.of(
                                "name",
                                "next",
                                "providerId",
                                "rsa-generated",
                                "providerType",
                                "org.keycloak.keys.KeyProvider",
                                "config",
                                Map.of("priority", List.of("200")))))
                .expect(201);
        old.forEach(id -> asRoot(Request.raw("DELETE", KEYS + "/" + id)).expect(204));
    }

    void endEverySession() {
        for (JsonNode user :
                asRoot(Request.raw("GET", "/admin/realms/shop/users")).json()) {
            asRoot(Request.raw(
                            "POST",
                            "/admin/realms/shop/users/" + user.path("id").asString() + "/logout"))
                    .expect(204);
        }
    }

    @Override
    public void close() {
        http.close();
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    private Reply asRoot(Request request) {
        return http.send(request.bearer(token("master", "admin-cli", "root")));
    }

    private String token(String realm, String clientId, String user) {
        return http.send(Request.raw("POST", "/realms/" + realm + "/protocol/openid-connect/token")
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .body("grant_type=password&client_id=" + clientId + "&username=" + user + "&password=" + user))
                .expect(200)
                .text("access_token");
    }
}
