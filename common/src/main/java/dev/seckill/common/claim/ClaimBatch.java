package dev.seckill.common.claim;

import java.util.List;

/** Claims on one sale that have passed the five layers. They travel together, since a call costs more than a claim. */
public record ClaimBatch(String saleId, Intent intent, List<Claim> claims) {
    public static final String PATH = "/internal/claims";

    /** One for each claim, in the same order. */
    public record Outcomes(List<ClaimOutcome> outcomes) {}
}
