package dev.seckill.common.claim;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import org.jspecify.annotations.Nullable;

/** How a claim ended. The type names are a wire format, because gateways of the previous release read them. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "outcome")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "Granted", value = ClaimOutcome.Granted.class),
    @JsonSubTypes.Type(name = "Entered", value = ClaimOutcome.Entered.class),
    @JsonSubTypes.Type(name = "Refused", value = ClaimOutcome.Refused.class)
})
public sealed interface ClaimOutcome {
    record Granted(String orderId) implements ClaimOutcome {}

    /** The buyer has a place in the line. If that place has already won an order, its id is given. */
    record Entered(@Nullable String orderId) implements ClaimOutcome {}

    record Refused(Problem problem) implements ClaimOutcome {
        public static Refused with(ErrorCode code) {
            return new Refused(Problem.of(code));
        }

        /** Refuses with a 503. No stock was deducted, and a retry may succeed. */
        public static Refused forNow(String why) {
            return new Refused(Problem.of(ErrorCode.UNAVAILABLE, why + " Try again."));
        }
    }
}
