package dev.seckill.loadtest.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * One HTTP request. The factories named after a method take a route under {@code /api/v1}; {@link #raw} takes any path.
 *
 * @param path sent exactly as it is spelled
 * @param headers in order; a name may repeat
 */
public record Request(
        String method,
        String path,
        List<Map.Entry<String, String>> headers,
        @Nullable String body) {

    public static final String API = "/api/v1";

    public static Request get(String route) {
        return raw("GET", API + route);
    }

    public static Request post(String route) {
        return raw("POST", API + route);
    }

    public static Request patch(String route) {
        return raw("PATCH", API + route);
    }

    public static Request delete(String route) {
        return raw("DELETE", API + route);
    }

    public static Request raw(String method, String path) {
        return new Request(method, path, List.of(), null);
    }

    public Request header(String name, String value) {
        List<Map.Entry<String, String>> more = new ArrayList<>(headers);
        more.add(Map.entry(name, value));
        return new Request(method, path, more, body);
    }

    public Request bearer(String token) {
        return header("Authorization", "Bearer " + token);
    }

    public Request idempotencyKey(String key) {
        return header("Idempotency-Key", key);
    }

    public Request json(Object value) {
        return body(JsonMapper.shared().writeValueAsString(value));
    }

    /** Sets any text as the body. It is sent as JSON unless the request has its own {@code Content-Type}. */
    public Request body(String text) {
        return new Request(method, path, headers, text);
    }
}
