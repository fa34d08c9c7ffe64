package dev.seckill.selling.campaign;

import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A campaign in the catalogue.
 *
 * @param currency is used for the rows of an import that name none
 * @param number the campaign's sequence number, in order of creation
 */
public record Campaign(
        CampaignRef ref, CampaignTerms terms, @Nullable String currency, long number, Instant createdAt) {

    public static final int SALES_MAX = 10_000;

    public static ProblemException tooManySales() {
        return Problem.of(ErrorCode.TOO_LARGE, "A campaign may have at most " + SALES_MAX + " sales.")
                .toException();
    }
}
