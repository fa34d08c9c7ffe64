package dev.seckill.selling.claim;

import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.claim.ClaimBatch;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.snapshot.SaleLocator;
import java.util.Collections;
import java.util.List;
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
        List<Supplier<List<ClaimOutcome>>> started =
                several.batches().stream().map(batch -> start(lane, batch)).toList();
        return new ClaimBatch.Outcomes(
                started.stream().flatMap(outcomes -> outcomes.get().stream()).toList());
    }

    /** Serves gateways of an earlier release, which sent each sale's claims in a separate call. */
    @PostMapping(ClaimBatch.PATH)
    ClaimBatch.Outcomes claim(Lane lane, @RequestBody ClaimBatch batch) {
        return new ClaimBatch.Outcomes(start(lane, batch).get());
    }

    private Supplier<List<ClaimOutcome>> start(Lane lane, ClaimBatch batch) {
        return saleLocator
                .remembered(lane, batch.saleId())
                .map(sale -> claimService.start(sale, batch.intent(), batch.claims()))
                .orElseGet(() -> ParallelGroups.start(() -> findAndClaim(lane, batch)));
    }

    private List<ClaimOutcome> findAndClaim(Lane lane, ClaimBatch batch) {
        try {
            return saleLocator
                    .find(lane, batch.saleId())
                    .map(sale -> claimService
                            .start(sale, batch.intent(), batch.claims())
                            .get())
                    .orElseGet(() -> refuseAll(batch, Problem.of(ErrorCode.SALE_NOT_FOUND)));
        } catch (StoreUnavailableException e) {
            return refuseAll(batch, e.problem());
        }
    }

    private static List<ClaimOutcome> refuseAll(ClaimBatch batch, Problem problem) {
        return Collections.nCopies(batch.claims().size(), new ClaimOutcome.Refused(problem));
    }
}
