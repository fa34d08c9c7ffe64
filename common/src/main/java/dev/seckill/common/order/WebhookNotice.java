package dev.seckill.common.order;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A call of the payment back end, exactly as it came. Only the order service has the keys to check it. A sampled one has a {@code traceparent}. */
@SuppressWarnings("ArrayRecordComponent") // It is only carried, never compared.
public record WebhookNotice(
        Map<String, List<String>> headers,
        byte[] body,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String trace) {
    /** The headers that the Standard Webhooks specification defines. */
    public static final List<String> HEADERS = List.of("webhook-id", "webhook-timestamp", "webhook-signature");

    public record Batch(List<WebhookNotice> notices) {
        public static final String PATH = "/internal/notices";
    }
}
