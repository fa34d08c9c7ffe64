package dev.seckill.gateway.routing;

import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.batch.Batcher;
import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimBatch;
import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.gateway.upstream.BatchClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Sends a lane's claims to the seckill service in batches, whichever sales they are for. */
@Component
class ClaimBatchSender {
    private static final Duration WAIT_WHEN_IDLE = Duration.ofMillis(2);
    private static final BatchClient.Endpoint<ClaimBatch.Outcomes> CLAIMS = new BatchClient.Endpoint<>(
            "seckill", ClaimBatch.Several.PATH, ClaimBatch.Outcomes.class, Duration.ofSeconds(3));

    private final BatchClient client;
    private final Batcher<Lane, Item, ClaimOutcome> batcher;

    private record Target(String saleId, ClaimIntent intent) {}

    private record Item(Target target, Claim claim) {}

    ClaimBatchSender(BatchClient client) {
        this.client = client;
        this.batcher = client.batcher(WAIT_WHEN_IDLE, this::send);
    }

    CompletableFuture<ClaimOutcome> add(SaleRef sale, ClaimIntent intent, Claim claim) {
        return batcher.add(sale.lane(), new Item(new Target(sale.id(), intent), claim));
    }

    private CompletableFuture<List<ClaimOutcome>> send(Lane lane, List<Item> items) {
        Map<Target, List<Integer>> places = IntStream.range(0, items.size())
                .boxed()
                .collect(groupingBy(place -> items.get(place).target()));
        List<ClaimBatch> batches = new ArrayList<>();
        List<Integer> sent = new ArrayList<>();
        places.forEach((target, its) -> {
            batches.add(new ClaimBatch(
                    target.saleId(),
                    target.intent(),
                    its.stream().map(place -> items.get(place).claim()).toList()));
            sent.addAll(its);
        });
        return client.post(CLAIMS, lane, new ClaimBatch.Several(batches)).thenApply(reply -> {
            var outcomes = new ClaimOutcome[items.size()];
            for (int i = 0; i < outcomes.length; i++) {
                outcomes[sent.get(i)] = reply.outcomes().get(i);
            }
            return List.of(outcomes);
        });
    }
}
