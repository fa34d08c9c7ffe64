package dev.seckill.ordering.event.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.seckill.common.trace.Tracing;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** Signs events and posts them to the shop's URL. */
final class ShopEventClient implements AutoCloseable {
    static final Duration REPLY_TIMEOUT = Duration.ofSeconds(10);

    /** After this many consecutive failures, the receiver is considered to be down. */
    private static final int FAILURES_WHEN_DOWN = 20;

    /**
     * A receiver that is down fails at once, so without this pause the whole topic would be copied into MySQL at full
     * speed.
     */
    private static final Duration PAUSE_WHEN_DOWN = Duration.ofSeconds(1);

    private static final ContentType JSON = ContentType.create("application/json");

    private final URI url;
    private final List<Webhook> keys;
    private final ScheduledExecutorService timer;
    private final CloseableHttpClient http;
    private final Clock clock;
    private final AtomicInteger failuresInARow = new AtomicInteger();

    ShopEventClient(URI url, List<Webhook> keys, ScheduledExecutorService timer, Clock clock) {
        this.url = url;
        this.keys = keys;
        this.timer = timer;
        this.clock = clock;
        this.http = HttpClients.custom()
                .useSystemProperties()
                // The callers bound how many deliveries are open at once.
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .useSystemProperties()
                        .setMaxConnTotal(Integer.MAX_VALUE)
                        .setMaxConnPerRoute(Integer.MAX_VALUE)
                        .build())
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableContentCompression()
                .disableAuthCaching()
                .build();
    }

    /**
     * Posts an event. Returns empty if the receiver answers with a 2xx status, and otherwise a description of the
     * failure.
     */
    Optional<String> deliver(String eventId, String body, @Nullable String traceparent) {
        Optional<String> failure = post(eventId, body, traceparent);
        if (failure.isEmpty()) {
            failuresInARow.set(0);
        } else if (failuresInARow.updateAndGet(failures -> Math.min(failures + 1, FAILURES_WHEN_DOWN))
                == FAILURES_WHEN_DOWN) {
            Uninterruptibles.sleepUninterruptibly(PAUSE_WHEN_DOWN);
        }
        return failure;
    }

    @Override
    public void close() {
        http.close(CloseMode.IMMEDIATE);
    }

    private Optional<String> post(String eventId, String body, @Nullable String traceparent) {
        long now = clock.instant().getEpochSecond();
        var request = new HttpPost(url);
        if (traceparent != null) {
            request.addHeader(Tracing.HEADER, traceparent);
        }
        request.addHeader("webhook-id", eventId);
        request.addHeader("webhook-timestamp", Long.toString(now));
        request.addHeader(
                "webhook-signature",
                keys.stream().map(key -> sign(key, eventId, now, body)).collect(joining(" ")));
        request.setEntity(new ByteArrayEntity(body.getBytes(UTF_8), JSON));
        // A timeout on the socket would not cover a body that never ends.
        Future<?> deadline = timer.schedule(request::cancel, REPLY_TIMEOUT.toMillis(), MILLISECONDS);
        try {
            int status = http.execute(request, reply -> reply.getCode());
            return status / 100 == 2 ? Optional.empty() : Optional.of("It answered " + status + ".");
        } catch (IOException | RuntimeException e) {
            // The exception's message may quote the URL, which may hold a key.
            return Optional.of(
                    request.isCancelled()
                            ? "It did not answer within " + REPLY_TIMEOUT.toSeconds() + " s."
                            : "The call failed with " + e.getClass().getSimpleName() + ".");
        } finally {
            deadline.cancel(false);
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
