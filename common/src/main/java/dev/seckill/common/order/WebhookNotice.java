package dev.seckill.common.order;

import java.util.List;
import java.util.Map;

/** A call of the payment back end, exactly as it came. Only the order service has the keys to check it. */
@SuppressWarnings("ArrayRecordComponent") // It is only carried, never compared.
public record WebhookNotice(Map<String, List<String>> headers, byte[] body) {
    /** The headers that the Standard Webhooks specification defines. */
    public static final List<String> HEADERS = List.of("webhook-id", "webhook-timestamp", "webhook-signature");

    public record Batch(List<WebhookNotice> notices) {
        public static final String PATH = "/internal/notices";
    }
}
