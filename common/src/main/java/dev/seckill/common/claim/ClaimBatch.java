package dev.seckill.common.claim;

import java.util.List;

/**
 * Claims on one sale that have passed the gateway's filters. They are sent together, because an HTTP call costs more
 * than deciding a claim does.
 */
public record ClaimBatch(String saleId, ClaimIntent intent, List<Claim> claims) {
    public static final String PATH = "/internal/claims";

    /** The batches of several sales in one call. They are answered as one list, in their order. */
    public record Several(List<ClaimBatch> batches) {
        public static final String PATH = "/internal/claim-batches";
    }

    /** The reply to a batch, with one outcome for each claim, in the same order. */
    public record Outcomes(List<ClaimOutcome> outcomes) {}
}
