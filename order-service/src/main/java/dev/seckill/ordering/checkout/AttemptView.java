package dev.seckill.ordering.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seckill.ordering.payment.attempt.PaymentAttempt;
import dev.seckill.ordering.payment.provider.StartedPayment;
import io.nayuki.qrcodegen.QrCode;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A started payment as its buyer sees it.
 *
 * @param qrImage the QR code as a data URL, so that a page needs no library to show it
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record AttemptView(
        String attemptId,
        String provider,
        String channel,
        long amount,
        String currency,
        Instant expiresAt,
        @Nullable String redirectUrl,
        @Nullable String qrCode,
        @Nullable String qrImage,
        @Nullable Map<String, String> appParameters) {

    private static final int QUIET_ZONE = 4;

    static AttemptView of(PaymentAttempt attempt) {
        StartedPayment started = requireNonNull(attempt.started());
        String qrCode = started.qrCode();
        return new AttemptView(
                attempt.id(),
                attempt.provider(),
                attempt.channel(),
                attempt.amount(),
                attempt.currency(),
                attempt.payBy(),
                started.redirectUrl(),
                qrCode,
                qrCode == null ? null : imageOf(qrCode),
                started.appParameters());
    }

    private static String imageOf(String text) {
        QrCode code = QrCode.encodeText(text, QrCode.Ecc.MEDIUM);
        var path = new StringBuilder();
        for (int y = 0; y < code.size; y++) {
            for (int x = 0; x < code.size; x++) {
                if (code.getModule(x, y)) {
                    path.append('M')
                            .append(x + QUIET_ZONE)
                            .append(' ')
                            .append(y + QUIET_ZONE)
                            .append("h1v1h-1z");
                }
            }
        }
        String svg = """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$s %1$s" shape-rendering="crispEdges">\
                <rect width="100%%" height="100%%" fill="#fff"/><path d="%2$s"/></svg>""".formatted(code.size + 2 * QUIET_ZONE, path);
        return "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(svg.getBytes(UTF_8));
    }
}
