package dev.seckill.gateway.claim;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimBatch;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.claim.Intent;
import dev.seckill.common.id.SaleRef;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.scheduler.Schedulers;

/**
 * Lets a sale's claims collect while an earlier batch is on its way, so that a crowd pays for one call between them
 * instead of one each. The busier the service, the larger the batches.
 */
@Component
class ClaimBatches {
    private static final Duration WHEN_IDLE = Duration.ofMillis(2);

    /** A batch that is slow, as when Redis hangs, holds the next one up no longer than this. */
    private static final Duration WHEN_BUSY = Duration.ofMillis(50);

    private static final int CLAIMS_MAX = 256;

    private final SeckillServices services;
    private final Map<Target, Traffic> targets = new HashMap<>();

    record Target(SaleRef sale, Intent intent) {}

    private record Batch(List<Claim> claims, List<CompletableFuture<ClaimOutcome>> outcomes) {}

    private static final class Traffic {
        @Nullable
        Batch collecting;

        int onTheirWay;
    }

    ClaimBatches(SeckillServices services) {
        this.services = services;
    }

    CompletableFuture<ClaimOutcome> add(Target target, Claim claim) {
        var outcome = new CompletableFuture<ClaimOutcome>();
        Batch batch;
        boolean full;
        synchronized (targets) {
            Traffic traffic = targets.computeIfAbsent(target, unused -> new Traffic());
            batch = traffic.collecting;
            if (batch == null) {
                batch = new Batch(new ArrayList<>(), new ArrayList<>());
                traffic.collecting = batch;
                sendAfter(traffic.onTheirWay == 0 ? WHEN_IDLE : WHEN_BUSY, target, batch);
            }
            batch.claims().add(claim);
            batch.outcomes().add(outcome);
            full = batch.claims().size() >= CLAIMS_MAX;
        }
        if (full) {
            send(target, batch);
        }
        return outcome;
    }

    private void sendAfter(Duration delay, Target target, Batch batch) {
        Schedulers.single().schedule(() -> send(target, batch), delay.toNanos(), NANOSECONDS);
    }

    /** Does nothing if the batch has left already. */
    @SuppressWarnings("ReferenceEquality")
    private void send(Target target, Batch batch) {
        synchronized (targets) {
            Traffic traffic = targets.get(target);
            if (traffic == null || traffic.collecting != batch) {
                return;
            }
            traffic.collecting = null;
            traffic.onTheirWay++;
        }
        services.send(target.sale().lane(), new ClaimBatch(target.sale().id(), target.intent(), batch.claims()))
                .doOnTerminate(() -> answered(target))
                .doOnNext(outcomes -> IntStream.range(0, batch.outcomes().size())
                        .forEach(i -> batch.outcomes().get(i).complete(outcomes.get(i))))
                .subscribe(
                        null, failure -> batch.outcomes().forEach(outcome -> outcome.completeExceptionally(failure)));
    }

    private void answered(Target target) {
        synchronized (targets) {
            Traffic traffic = requireNonNull(targets.get(target));
            if (--traffic.onTheirWay > 0) {
                return;
            }
            if (traffic.collecting == null) {
                targets.remove(target);
            } else {
                sendAfter(WHEN_IDLE, target, traffic.collecting);
            }
        }
    }
}
