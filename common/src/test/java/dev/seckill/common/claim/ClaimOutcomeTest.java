package dev.seckill.common.claim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.json.Json;
import dev.seckill.common.problem.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClaimOutcomeTest {
    @Test
    void outcomesKeepTheirReleasedWireFormat() {
        String released = """
            {"outcomes":[{"outcome":"Granted","orderId":"a"},{"outcome":"Entered","orderId":null},\
            {"outcome":"Refused","problem":{"code":"SOLD_OUT","detail":"Sold out.","extensions":{}}}]}""";
        var outcomes = new ClaimBatch.Outcomes(List.of(
                new ClaimOutcome.Granted("a"),
                new ClaimOutcome.Entered(null),
                ClaimOutcome.Refused.with(ErrorCode.SOLD_OUT)));

        assertThat(Json.write(outcomes)).isEqualTo(released);
        assertThat(Json.read(released, ClaimBatch.Outcomes.class)).isEqualTo(outcomes);
    }
}
