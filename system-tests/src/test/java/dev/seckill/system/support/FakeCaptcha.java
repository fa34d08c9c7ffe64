package dev.seckill.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Plays a captcha's provider: a widget with one button, and a siteverify that accepts each of its tokens once. */
public final class FakeCaptcha {

    public static final String SITE_KEY = "site-key";
    public static final String BUTTON = "I am a person";
    static final String SECRET = "a secret & more";

    private static final String WIDGET = """
            window.turnstile = {
              render(place, { sitekey, callback }) {
                const button = place.appendChild(document.createElement("button"));
                button.textContent = "%s";
                button.onclick = () => callback(`${sitekey} 127.0.0.1 ${crypto.randomUUID()}`);
              },
            };
            window[new URL(document.currentScript.src).searchParams.get("onload")]();
            """.formatted(BUTTON);

    private final String url = LoopbackServer.start(this::serve);
    private final Set<String> used = ConcurrentHashMap.newKeySet();
    private final AtomicInteger verifications = new AtomicInteger();
    private volatile Behaviour behaviour = Behaviour.HONEST;

    public enum Behaviour {
        HONEST,
        DOWN,
        NOT_JSON,
        WRONG_SECRET
    }

    /** Returns a token as the widget gives it on a page of this host. */
    public static String solvedOn(String host) {
        return SITE_KEY + " " + host + " " + UUID.randomUUID();
    }

    Map<String, String> settings() {
        return Map.of(
                "seckill.captcha.provider",
                "turnstile",
                "seckill.captcha.site-key",
                SITE_KEY,
                "seckill.captcha.secret",
                SECRET,
                "seckill.captcha.hostnames",
                "127.0.0.1",
                "seckill.captcha.verify-url",
                url + "siteverify",
                "seckill.captcha.script-url",
                url + "api.js");
    }

    public void behave(Behaviour next) {
        behaviour = next;
    }

    public int verifications() {
        return verifications.get();
    }

    private void serve(HttpExchange exchange) throws IOException {
        if (behaviour == Behaviour.DOWN) {
            exchange.sendResponseHeaders(503, -1);
            return;
        }
        boolean isScript = exchange.getRequestURI().getPath().equals("/api.js");
        byte[] body = (isScript
                        ? WIDGET
                        : verdict(new String(exchange.getRequestBody().readAllBytes(), UTF_8)))
                .getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", isScript ? "text/javascript" : "application/json");
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }

    private String verdict(String form) {
        verifications.incrementAndGet();
        Map<String, String> fields = Stream.of(form.split("&"))
                .map(field -> field.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
        List<String> token = List.of(fields.get("response").split(" "));
        if (behaviour == Behaviour.NOT_JSON) {
            return "<html>Maintenance</html>";
        }
        if (behaviour == Behaviour.WRONG_SECRET || !fields.get("secret").equals(SECRET)) {
            return refusal("invalid-input-secret");
        }
        if (token.size() != 3 || !token.getFirst().equals(SITE_KEY)) {
            return refusal("invalid-input-response");
        }
        return used.add(token.getLast())
                ? "{\"success\":true,\"hostname\":\"%s\"}".formatted(token.get(1))
                : refusal("timeout-or-duplicate");
    }

    private static String refusal(String code) {
        return "{\"success\":false,\"error-codes\":[\"%s\"]}".formatted(code);
    }
}
