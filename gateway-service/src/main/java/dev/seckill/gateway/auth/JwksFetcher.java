package dev.seckill.gateway.auth;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.JWKSet;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.scheduling.BackgroundWorker;
import dev.seckill.common.scheduling.BackgroundWorkers;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Fetches an identity provider's JWKS on a dedicated thread, both periodically and when a token names an unknown key.
 */
final class JwksFetcher {
    /** Fetches are at least this far apart, so that tokens with made-up key ids cannot flood the identity provider. */
    private static final Duration BETWEEN_FETCHES_MIN = Duration.ofSeconds(1);

    private static final int TIMEOUT_MILLIS = 2000;
    private static final int BYTES_MAX = 1 << 20;
    private static final Duration WAIT_MAX = Duration.ofSeconds(3);

    private final URI url;
    private final Consumer<PublicKeys> take;
    private final AtomicReference<CompletableFuture<Boolean>> next = new AtomicReference<>(new CompletableFuture<>());
    private final BackgroundWorker worker;
    private long notBeforeNanos = System.nanoTime();

    JwksFetcher(URI url, Duration interval, Consumer<PublicKeys> take, String name, BackgroundWorkers workers) {
        this.url = url;
        this.take = take;
        this.worker = workers.add(interval, name, this::fetch);
    }

    /** Requests a fetch. The future tells whether a fetch that began after this call succeeded before the timeout. */
    CompletableFuture<Boolean> refresh() {
        CompletableFuture<Boolean> fetched = requireNonNull(next.get());
        worker.wake();
        return fetched.completeOnTimeout(false, WAIT_MAX.toMillis(), MILLISECONDS);
    }

    private void fetch() {
        Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(notBeforeNanos - System.nanoTime()));
        notBeforeNanos = System.nanoTime() + BETWEEN_FETCHES_MIN.toNanos();
        CompletableFuture<Boolean> fetched = requireNonNull(next.getAndSet(new CompletableFuture<>()));
        try {
            take.accept(PublicKeys.of(JWKSet.load(url.toURL(), TIMEOUT_MILLIS, TIMEOUT_MILLIS, BYTES_MAX)));
            fetched.complete(true);
        } catch (IOException | ParseException | JOSEException e) {
            // The keys that were fetched earlier stay valid until a fetch succeeds.
            throw new StoreUnavailableException("The JWKS server", e);
        } finally {
            fetched.complete(false);
        }
        if (requireNonNull(next.get()).getNumberOfDependents() > 0) {
            // This fetch may have consumed the wake-up signal of a request that is still waiting, so signal again.
            worker.wake();
        }
    }
}
