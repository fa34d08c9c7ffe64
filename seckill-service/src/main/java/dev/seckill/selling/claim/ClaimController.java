package dev.seckill.selling.claim;

import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.claim.ClaimBatch;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.snapshot.SaleLocator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Receives the batches of claims and entries that the gateways forward. */
@RestController
@CalledBy(Caller.Kind.SERVICE)
class ClaimController {
    private final SaleLocator saleLocator;
    private final ClaimService claimService;

    ClaimController(SaleLocator saleLocator, ClaimService claimService) {
        this.saleLocator = saleLocator;
        this.claimService = claimService;
    }

    @PostMapping(ClaimBatch.Several.PATH)
    ClaimBatch.Outcomes claimAll(Lane lane, @RequestBody ClaimBatch.Several several) {
        // Every sale's claims are sent to Redis before any answer is awaited.
        List<Optional<ClaimService.Batch>> located = several.batches().stream()
                .map(batch -> saleLocator.remembered(lane, batch.saleId()).map(sale -> of(sale, batch)))
                .toList();
        Function<ClaimService.Batch, List<ClaimOutcome>> outcomesOf =
                claimService.start(located.stream().flatMap(Optional::stream).toList());
        List<Supplier<List<ClaimOutcome>>> started = new ArrayList<>();
        for (int i = 0; i < located.size(); i++) {
            ClaimBatch batch = several.batches().get(i);
            Optional<ClaimService.Batch> sent = located.get(i);
            started.add(
                    sent.isPresent()
                            ? () -> outcomesOf.apply(sent.get())
                            : ParallelGroups.start(() -> findAndClaim(lane, batch)));
        }
        return new ClaimBatch.Outcomes(
                started.stream().flatMap(outcomes -> outcomes.get().stream()).toList());
    }

    /** Serves gateways of an earlier release, which sent each sale's claims in a separate call. */
    @PostMapping(ClaimBatch.PATH)
    ClaimBatch.Outcomes claim(Lane lane, @RequestBody ClaimBatch batch) {
        return claimAll(lane, new ClaimBatch.Several(List.of(batch)));
    }

    private static ClaimService.Batch of(SaleRef sale, ClaimBatch batch) {
        return new ClaimService.Batch(sale, batch.intent(), batch.claims());
    }

    private List<ClaimOutcome> findAndClaim(Lane lane, ClaimBatch batch) {
        try {
            return saleLocator
                    .find(lane, batch.saleId())
                    .map(sale -> of(sale, batch))
                    .map(found -> claimService.start(List.of(found)).apply(found))
                    .orElseGet(() -> refuseAll(batch, Problem.of(ErrorCode.SALE_NOT_FOUND)));
        } catch (StoreUnavailableException e) {
            return refuseAll(batch, e.problem());
        }
    }

    private static List<ClaimOutcome> refuseAll(ClaimBatch batch, Problem problem) {
        return Collections.nCopies(batch.claims().size(), new ClaimOutcome.Refused(problem));
    }
}
