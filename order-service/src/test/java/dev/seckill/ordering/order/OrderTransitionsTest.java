package dev.seckill.ordering.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.ProblemException;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderTransitionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # status        | cancel  | refund  | redeem  | a payment
            QUEUED          | refused | refused | refused | taken
            PENDING_PAYMENT | done    | refused | refused | taken
            PAID            | refused | done    | done    | ALREADY_PAID
            REDEEMED        | refused | refused | refused | ALREADY_PAID
            REFUNDING       | refused | repeat  | refused | ORDER_REFUNDING
            REFUNDED        | refused | repeat  | refused | ORDER_REFUNDED
            CANCELLED       | repeat  | refused | refused | ORDER_CANCELLED
            EXPIRED         | refused | refused | refused | ORDER_EXPIRED
            REJECTED        | refused | refused | refused | ORDER_REJECTED
            """)
    void eachStatusHasOneAnswerToEachRequest(
            OrderStatus status, String cancel, String refund, String redeem, String payment) {
        assertThat(outcomeOf(() -> OrderTransitions.cancels(status))).isEqualTo(cancel);
        assertThat(outcomeOf(() -> OrderTransitions.beginsRefund(status))).isEqualTo(refund);
        assertThat(outcomeOf(() -> {
                    OrderTransitions.requireRedeemable(status);
                    return true;
                }))
                .isEqualTo(redeem);
        assertThat(OrderTransitions.refundReasonOfPayment(status).orElse("taken"))
                .isEqualTo(payment);
    }

    private static String outcomeOf(BooleanSupplier request) {
        try {
            return request.getAsBoolean() ? "done" : "repeat";
        } catch (ProblemException e) {
            assertThat(e.problem().code()).isEqualTo(ErrorCode.WRONG_STATE);
            return "refused";
        }
    }
}
