package dev.seckill.ordering.payment.provider;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a buyer needs in order to pay, which is exactly one of the last three parts. */
public record StartedPayment(
        @Nullable String reference,
        @Nullable String redirectUrl,
        @Nullable String qrCode,
        @Nullable Map<String, String> appParameters) {

    public static StartedPayment redirect(String url) {
        return new StartedPayment(null, url, null, null);
    }

    public static StartedPayment qrCode(String text) {
        return new StartedPayment(null, null, text, null);
    }

    public static StartedPayment inApp(Map<String, String> parameters) {
        return new StartedPayment(null, null, null, parameters);
    }
}
