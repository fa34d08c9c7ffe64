package dev.seckill.selling.claim;

import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;

/** How a claim ended. */
sealed interface ClaimOutcome {
    record Granted(String orderId) implements ClaimOutcome {}

    record Refused(Problem problem) implements ClaimOutcome {
        static Refused with(Code code) {
            return new Refused(Problem.of(code));
        }

        /** Nothing was taken, and a retry may do better. */
        static Refused forNow(String why) {
            return new Refused(Problem.of(Code.UNAVAILABLE, why + " Try again."));
        }
    }
}
