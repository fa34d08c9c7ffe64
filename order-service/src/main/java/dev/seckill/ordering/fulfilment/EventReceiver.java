package dev.seckill.ordering.fulfilment;

import static java.util.stream.Collectors.joining;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.seckill.common.problem.StoreUnavailable;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The shop's URL for events, and the keys that sign for it. */
final class EventReceiver {
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(10);

    private static final String PART = "The shop's event receiver";

    private final URI url;
    private final List<Webhook> keys;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    EventReceiver(URI url, List<Webhook> keys) {
        this.url = url;
        this.keys = keys;
    }

    /** Returns once the receiver has answered with a 2xx. */
    void deliver(String eventId, String body) {
        long now = Instant.now().getEpochSecond();
        HttpRequest request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .header("webhook-id", eventId)
                .header("webhook-timestamp", Long.toString(now))
                .header(
                        "webhook-signature",
                        keys.stream().map(key -> sign(key, eventId, now, body)).collect(joining(" ")))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        // The request's own timeout would not cover a body that never ends.
        CompletableFuture<HttpResponse<Void>> reply = http.sendAsync(request, HttpResponse.BodyHandlers.discarding());
        try {
            int status = StoreUnavailable.await(PART, reply, REPLY_TIMEOUT).statusCode();
            if (status / 100 != 2) {
                throw new StoreUnavailable(PART, new IOException("It gave event " + eventId + " a " + status));
            }
        } finally {
            reply.cancel(true);
        }
    }

    private static String sign(Webhook key, String eventId, long now, String body) {
        try {
            return key.sign(eventId, now, body);
        } catch (WebhookSigningException e) {
            throw new IllegalStateException(e);
        }
    }
}
