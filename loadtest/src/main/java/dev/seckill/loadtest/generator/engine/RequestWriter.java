package dev.seckill.loadtest.generator.engine;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Request;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.time.Instant;

/** Writes the API's requests as HTTP/1.1 text. */
public record RequestWriter(Endpoint endpoint, Lane lane) {
    static final String END = "\r\n\r\n";

    /** Writes a GET request with no token. */
    public String get(String route, String... headers) {
        return withHeaders(head("GET", route), headers);
    }

    /**
     * Writes a GET request of the buyer whose turn it is. Each header is a whole line, such as {@code Prefer: wait=10}.
     */
    public String get(String route, BuyerPool pool, long turn, String... headers) {
        return withHeaders(signedIn("GET", route, pool, turn), headers);
    }

    /** Writes a POST request with no body, from the buyer whose turn it is. */
    public String post(String route, BuyerPool pool, long turn) {
        return signedIn("POST", route, pool, turn) + END;
    }

    /** Writes the provider's payment notice for an order, signed with the current time. */
    public String paymentNotice(Webhook key, String orderId, long amount, String currency) {
        String id = "payment-" + orderId;
        String body = "{\"type\":\"payment.succeeded\",\"orderId\":\"" + orderId + "\",\"paymentId\":\"" + id
                + "\",\"amount\":" + amount + ",\"currency\":\"" + currency + "\",\"method\":\"balance\"}";
        long now = Instant.now().getEpochSecond();
        try {
            return head("POST", "/payments/webhook") + "\r\nContent-Type: application/json\r\nContent-Length: "
                    + body.length() + "\r\nwebhook-id: " + id + "\r\nwebhook-timestamp: " + now
                    + "\r\nwebhook-signature: " + key.sign(id, now, body) + END + body;
        } catch (WebhookSigningException e) {
            throw new LauncherException("The webhook's key cannot sign: " + e.getMessage(), e);
        }
    }

    String beforeToken(String method, String route) {
        return head(method, route) + (method.equals("POST") ? "\r\nContent-Length: 0" : "")
                + "\r\nAuthorization: Bearer ";
    }

    String beforeAddress() {
        return lane == Lane.REAL ? "\r\nX-Forwarded-For: " : "\r\nX-Pressure-Test-Address: ";
    }

    static ByteBuf bytesOf(String request, ByteBufAllocator allocator) {
        return allocator.buffer(request.length()).writeBytes(request.getBytes(US_ASCII));
    }

    private static String withHeaders(String head, String... headers) {
        StringBuilder text = new StringBuilder(head);
        for (String header : headers) {
            text.append("\r\n").append(header);
        }
        return text.append(END).toString();
    }

    private String signedIn(String method, String route, BuyerPool pool, long turn) {
        return beforeToken(method, route)
                + new String(pool.tokenOf(turn), US_ASCII)
                + beforeAddress()
                + new String(pool.addressOf(turn), US_ASCII);
    }

    private String head(String method, String route) {
        return method + " " + endpoint.url().getRawPath() + Request.API + route + " HTTP/1.1\r\nHost: "
                + endpoint.url().getRawAuthority() + (lane == Lane.SHADOW ? "\r\nX-Pressure-Test: true" : "");
    }
}
