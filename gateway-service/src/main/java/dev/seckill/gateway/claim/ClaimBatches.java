package dev.seckill.gateway.claim;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimBatch;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.id.SaleRef;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;
import reactor.core.scheduler.Schedulers;

/** Lets a sale's claims collect for a moment, so that a crowd pays for one call between them instead of one each. */
@Component
class ClaimBatches {
    private static final Duration COLLECT = Duration.ofMillis(2);
    private static final int CLAIMS_MAX = 256;

    private final SeckillServices services;
    private final Map<SaleRef, Collecting> collecting = new ConcurrentHashMap<>();

    private static final class Collecting {
        final List<Claim> claims = new ArrayList<>();
        final List<CompletableFuture<ClaimOutcome>> outcomes = new ArrayList<>();
    }

    ClaimBatches(SeckillServices services) {
        this.services = services;
    }

    CompletableFuture<ClaimOutcome> add(SaleRef sale, Claim claim) {
        var outcome = new CompletableFuture<ClaimOutcome>();
        collecting.compute(sale, (key, open) -> {
            Collecting batch = open != null && open.claims.size() < CLAIMS_MAX ? open : begin(sale);
            batch.claims.add(claim);
            batch.outcomes.add(outcome);
            return batch;
        });
        return outcome;
    }

    private Collecting begin(SaleRef sale) {
        var batch = new Collecting();
        Schedulers.single().schedule(() -> send(sale, batch), COLLECT.toNanos(), NANOSECONDS);
        return batch;
    }

    private void send(SaleRef sale, Collecting batch) {
        // This waits for an add that is under way, and no later one finds the batch.
        collecting.compute(sale, (key, open) -> batch.equals(open) ? null : open);
        services.send(sale.lane(), new ClaimBatch(sale.id(), batch.claims))
                .doOnNext(outcomes -> IntStream.range(0, batch.outcomes.size())
                        .forEach(i -> batch.outcomes.get(i).complete(outcomes.get(i))))
                .subscribe(null, failure -> batch.outcomes.forEach(outcome -> outcome.completeExceptionally(failure)));
    }
}
