package dev.seckill.common.problem;

import dev.seckill.common.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;

/** An RFC 9457 problem. */
public record Problem(ErrorCode code, String detail, Map<String, Object> extensions) {
    public static final String MEDIA_TYPE = "application/problem+json";

    public static Problem of(ErrorCode code) {
        return of(code, code.title() + ".");
    }

    public static Problem of(ErrorCode code, String detail) {
        return new Problem(code, detail, Map.of());
    }

    /**
     * Creates the problem for an invalid field. The complaint continues a sentence that starts with the field's name.
     */
    public static Problem invalid(String field, String complaint) {
        return new Problem(ErrorCode.INVALID_REQUEST, field + " " + complaint + ".", Map.of("field", field));
    }

    public static Problem tooLarge(int bytesMax) {
        return of(
                ErrorCode.TOO_LARGE,
                "The body may have at most " + bytesMax + " bytes ("
                        + (bytesMax >> 20 > 0 ? (bytesMax >> 20) + " MiB)." : (bytesMax >> 10) + " KiB)."));
    }

    public static Problem alreadyPurchased(String orderId) {
        return new Problem(
                ErrorCode.ALREADY_PURCHASED, "You already have an order in this sale.", Map.of("orderId", orderId));
    }

    public static ProblemException wrongState(String detail) {
        return of(ErrorCode.WRONG_STATE, detail).toException();
    }

    public static Problem noCampaign() {
        return of(ErrorCode.NOT_FOUND, "There is no such campaign.");
    }

    public static Problem noWave(String field) {
        return invalid(field, "is not the start of any sale of this campaign");
    }

    public static Problem noLine() {
        return of(ErrorCode.WRONG_STATE, "The sale has no draw or waitlist.");
    }

    public static Problem unavailable(String cause) {
        return of(ErrorCode.UNAVAILABLE, cause + " The request may or may not have taken effect; try again.");
    }

    public ProblemException toException() {
        return new ProblemException(this);
    }

    public Map<String, String> headers() {
        return headersFor(code.status());
    }

    public static Map<String, String> headersFor(int status) {
        return switch (status) {
            case 401 -> Map.of("Content-Type", MEDIA_TYPE, "WWW-Authenticate", "Bearer");
            case 429, 503 -> Map.of("Content-Type", MEDIA_TYPE, "Retry-After", "1");
            default -> Map.of("Content-Type", MEDIA_TYPE);
        };
    }

    public byte[] body() {
        var fields = new LinkedHashMap<String, Object>();
        fields.put("type", "urn:seckill:problem:" + code);
        fields.put("title", code.title());
        fields.put("status", code.status());
        fields.put("code", code);
        fields.put("detail", detail);
        fields.putAll(extensions);
        return Json.bytes(fields);
    }
}
