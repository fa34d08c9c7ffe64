package dev.seckill.gateway.identity;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.JWKSet;
import dev.seckill.common.loop.Loop;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.problem.StoreUnavailable;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Fetches a login's JWKS on a thread of its own: now and then, and when a token names a key that is not known. */
final class KeyFetcher {
    /** So that tokens with made-up key ids cannot flood the login's server. */
    private static final Duration BETWEEN_FETCHES_MIN = Duration.ofSeconds(1);

    private static final int TIMEOUT_MILLIS = 2000;
    private static final int BYTES_MAX = 1 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final URI url;
    private final Consumer<PublicKeys> take;
    private final AtomicReference<CompletableFuture<Boolean>> next = new AtomicReference<>(new CompletableFuture<>());
    private final Loop loop;
    private Instant notBefore = Instant.EPOCH;

    KeyFetcher(URI url, Duration interval, Consumer<PublicKeys> take, String name, Loops loops) {
        this.url = url;
        this.take = take;
        this.loop = loops.every(interval, name, this::fetch);
    }

    /** Whether a fetch that begins after this call succeeds in time. */
    CompletableFuture<Boolean> refresh() {
        CompletableFuture<Boolean> fetched = requireNonNull(next.get());
        loop.wake();
        return fetched.completeOnTimeout(false, PATIENCE.toMillis(), MILLISECONDS);
    }

    private void fetch() {
        while (Instant.now().isBefore(notBefore)) {
            Uninterruptibles.sleepUninterruptibly(Duration.between(Instant.now(), notBefore));
        }
        notBefore = Instant.now().plus(BETWEEN_FETCHES_MIN);
        CompletableFuture<Boolean> fetched = requireNonNull(next.getAndSet(new CompletableFuture<>()));
        try {
            take.accept(PublicKeys.of(JWKSet.load(url.toURL(), TIMEOUT_MILLIS, TIMEOUT_MILLIS, BYTES_MAX)));
            fetched.complete(true);
        } catch (IOException | ParseException | JOSEException e) {
            // The keys that are known stay good meanwhile.
            throw new StoreUnavailable("The JWKS server", e);
        } finally {
            fetched.complete(false);
        }
        if (requireNonNull(next.get()).getNumberOfDependents() > 0) {
            // The fetch may have used up the wake-up that a waiting token sent.
            loop.wake();
        }
    }
}
