package dev.seckill.ordering.payment.provider.alipay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.seckill.common.json.Json;
import dev.seckill.ordering.payment.provider.ProviderException;
import dev.seckill.ordering.payment.provider.ProviderException.Kind;
import dev.seckill.ordering.payment.provider.RsaKeys;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Speaks the protocol of Alipay's gateway. Both official SDKs bring libraries with known vulnerabilities (Bouncy Castle 1.6x and dom4j 1.6),
 * so only the tests use one, to check this class.
 */
final class AlipayClient {
    static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.ofHours(8));

    private static final MediaType FORM = new MediaType(MediaType.APPLICATION_FORM_URLENCODED, UTF_8);

    private final AlipayProperties settings;
    private final String notifyUrl;
    private final AlipaySigner signer;
    private final RestClient http;
    private final Clock clock;

    AlipayClient(AlipayProperties settings, String notifyUrl, Duration timeout, Clock clock) {
        this.settings = settings;
        this.notifyUrl = notifyUrl;
        this.clock = clock;
        this.signer = new AlipaySigner(
                RsaKeys.privateKey("seckill.payments.alipay.private-key", settings.privateKey()),
                RsaKeys.publicKey("seckill.payments.alipay.public-key", settings.publicKey()));
        var requests = new JdkClientHttpRequestFactory(HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(timeout)
                .build());
        requests.setReadTimeout(timeout);
        this.http = RestClient.builder().requestFactory(requests).build();
    }

    /** Returns a signed request as a query string, which a buyer's browser or app takes to Alipay. */
    String signedQuery(String method, Map<String, String> content, @Nullable String returnUrl) {
        return encode(signed(method, content, returnUrl));
    }

    /**
     * Calls a method, and returns its verified answer.
     *
     * @param expectedErrors the values of {@code sub_code} that are returned and not thrown
     */
    JsonNode execute(String method, Map<String, String> content, Set<String> expectedErrors) {
        Map<String, String> fields = signed(method, content, null);
        // Alipay reads the charset from the URL before it decodes the body.
        String body = encode(Map.of("biz_content", requireNonNull(fields.remove("biz_content"))));
        try {
            byte[] reply = http.post()
                    .uri(URI.create(settings.apiUrl() + "?" + encode(fields)))
                    .contentType(FORM)
                    .body(body.getBytes(UTF_8))
                    .retrieve()
                    .requiredBody(byte[].class);
            return answerIn(new String(reply, UTF_8), expectedErrors);
        } catch (RestClientException | JacksonException | IllegalStateException e) {
            throw new ProviderException(Kind.UNAVAILABLE, "Alipay did not answer: " + Throwables.getRootCause(e));
        }
    }

    /** Returns the fields of a notice that Alipay has signed for this application and seller. */
    Map<String, String> verifiedNotice(String form) {
        Map<String, String> fields = new HashMap<>();
        try {
            Splitter.on('&')
                    .withKeyValueSeparator(Splitter.on('=').limit(2))
                    .split(form)
                    .forEach((name, value) -> fields.put(name, URLDecoder.decode(value, UTF_8)));
        } catch (IllegalArgumentException e) {
            throw new ProviderException(Kind.FORGED, "The notice is not a form.");
        }
        String signature = Strings.nullToEmpty(fields.remove("sign"));
        fields.remove("sign_type");
        if (!signer.isFromAlipay(AlipaySigner.contentOf(fields), signature)) {
            throw new ProviderException(Kind.FORGED, "The notice's signature is not Alipay's.");
        }
        if (!settings.appId().equals(fields.get("app_id"))
                || !(settings.sellerId().isEmpty() || settings.sellerId().equals(fields.get("seller_id")))) {
            throw new ProviderException(Kind.FORGED, "The notice is for another application or seller.");
        }
        return fields;
    }

    private Map<String, String> signed(String method, Map<String, String> content, @Nullable String returnUrl) {
        Map<String, String> fields = new TreeMap<>(Map.of(
                "app_id",
                settings.appId(),
                "method",
                method,
                "format",
                "json",
                "charset",
                "utf-8",
                "sign_type",
                "RSA2",
                "timestamp",
                TIME.format(clock.instant()),
                "version",
                "1.0",
                "notify_url",
                notifyUrl,
                "biz_content",
                Json.write(new TreeMap<>(content))));
        if (returnUrl != null) {
            fields.put("return_url", returnUrl);
        }
        fields.put("sign", signer.sign(AlipaySigner.contentOf(fields)));
        return fields;
    }

    private JsonNode answerIn(String reply, Set<String> expectedErrors) {
        String signed = signedPartOf(reply);
        JsonNode answer = Json.read(signed, JsonNode.class);
        String code = answer.path("code").asString("");
        String error = answer.path("sub_code").asString("");
        String message = "Alipay answered %s %s %s"
                .formatted(code, error, answer.path("sub_msg").asString(""));
        if (error.contains("call-limited")) {
            throw new ProviderException(Kind.BUSY, message);
        }
        // Alipay does not sign its answer to a request whose application it does not know, so the message is kept.
        if (!signer.isFromAlipay(
                signed, Json.read(reply, JsonNode.class).path("sign").asString(""))) {
            throw new ProviderException(Kind.UNAVAILABLE, message + ", without its signature.");
        }
        if (code.equals("10000") || expectedErrors.contains(error)) {
            return answer;
        }
        boolean isRefusal = code.equals("40004") && !error.endsWith("SYSTEM_ERROR");
        throw new ProviderException(isRefusal ? Kind.REFUSED : Kind.UNAVAILABLE, message);
    }

    /** The signature covers the answer's text exactly as it was sent, so that text is cut out and not written anew. */
    private static String signedPartOf(String reply) {
        try (JsonParser parser = JsonMapper.shared().createParser(reply)) {
            parser.nextToken();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                JsonToken first = parser.nextToken();
                int start = (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren();
                if (name.endsWith("_response") && first == JsonToken.START_OBJECT) {
                    return reply.substring(start, (int) parser.currentLocation().getCharOffset());
                }
            }
        }
        throw new ProviderException(Kind.UNAVAILABLE, "Alipay's reply holds no answer.");
    }

    private static String encode(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(joining("&"));
    }
}
