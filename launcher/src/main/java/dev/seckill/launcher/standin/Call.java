package dev.seckill.launcher.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.MessageHeaders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A request to a stand-in, with its path and query as they were sent. */
record Call(String method, URI uri, MessageHeaders headers, String body) {

    String path() {
        return uri.getPath();
    }

    String header(String name) {
        return Optional.ofNullable(headers.getFirstHeader(name))
                .map(Header::getValue)
                .orElse("");
    }

    Map<String, String> query() {
        return decode(Objects.requireNonNullElse(uri.getRawQuery(), ""));
    }

    /** Returns the fields of the query and of a form in the body. */
    Map<String, String> form() {
        Map<String, String> fields = query();
        fields.putAll(decode(body));
        return fields;
    }

    JsonNode json() {
        return JsonMapper.shared().readTree(body);
    }

    static String encode(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    private static Map<String, String> decode(String form) {
        Map<String, String> fields = new TreeMap<>();
        Stream.of(form.split("&"))
                .map(field -> field.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> fields.put(URLDecoder.decode(pair[0], UTF_8), URLDecoder.decode(pair[1], UTF_8)));
        return fields;
    }
}
