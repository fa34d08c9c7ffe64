package dev.seckill.common.claim;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import org.jspecify.annotations.Nullable;

/** How a claim ended. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "outcome")
public sealed interface ClaimOutcome {
    record Granted(String orderId) implements ClaimOutcome {}

    /** The buyer is in the line, or was until it won them this order. */
    record Entered(@Nullable String orderId) implements ClaimOutcome {}

    record Refused(Problem problem) implements ClaimOutcome {
        public static Refused with(Code code) {
            return new Refused(Problem.of(code));
        }

        /** Nothing was taken, and a retry may do better. */
        public static Refused forNow(String why) {
            return new Refused(Problem.of(Code.UNAVAILABLE, why + " Try again."));
        }
    }
}
