package dev.seckill.selling.claim;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.claim.ClaimBatch;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.feed.Placements;
import java.util.Collections;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The route that the whole system is for. */
@RestController
class ClaimRoute {
    private final Placements placements;
    private final ClaimStock claimStock;

    ClaimRoute(Placements placements, ClaimStock claimStock) {
        this.placements = placements;
        this.claimStock = claimStock;
    }

    @PostMapping(ClaimBatch.PATH)
    @CalledBy(Caller.Kind.SERVICE)
    ClaimBatch.Outcomes claim(Lane lane, @RequestBody ClaimBatch batch) {
        return new ClaimBatch.Outcomes(placements
                .find(lane, batch.saleId())
                .map(sale -> claimStock.claim(sale, batch.intent(), batch.claims()))
                .orElseGet(() ->
                        Collections.nCopies(batch.claims().size(), ClaimOutcome.Refused.with(Code.SALE_NOT_FOUND))));
    }
}
